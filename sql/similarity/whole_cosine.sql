{# Σxy / (‖x‖ ‖y‖). The norms are over all the ratings of each, shared or not, so a small overlap weighs little. #}
case when x_norm * y_norm > 1e-12
    then xy / {{ shrunk('x_norm * y_norm') }} end
