{# Closeness by Euclidean distance over the shared items: 1 / (1 + √Σ(x − y)²). #}
1 / (1 + sqrt(squared_gap))
