{# Closeness by the mean absolute difference over the shared items: 1 / (1 + Σ|x − y| / overlap). #}
1 / (1 + abs_gap / overlap)
