{# The cosine of two users' raw ratings, over the items that they share: Σxy / √(Σx² Σy²).
   One shared item always gives 1, so then the gap between the two ratings decides: scale / (|gap| + smoothing). #}
case
    when overlap = 1 then {{ model.single_overlap_scale | literal }} / ({{ single_gap }} + {{ model.smoothing | literal }})
    when sqrt(xx * yy) > 1e-12 then xy / {{ shrunk('sqrt(xx * yy)') }}{{ ' * log10(overlap)' if model.scaled }}
end
