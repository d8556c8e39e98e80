{# Pearson correlation over the items that two users share: Σxy / √(Σx² Σy²), where x and y are their ratings less each
   one's mean. One shared item always gives ±1, so it makes no neighbor. Nor does a user whose ratings are all alike. #}
case when overlap > 1 and sqrt(xx * yy) > 1e-12
    then xy / {{ shrunk('sqrt(xx * yy)') }} end
