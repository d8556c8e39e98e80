{# The cosine of two items, over the raters that they share: Σxy / √(Σx² Σy²), where x and y are the ratings less each
   rater's mean. The model centers them, and the rest is the plain cosine. #}
{% include 'similarity/cosine.sql' %}
