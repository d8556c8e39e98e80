{#
  A ballot is a neighbor's number and vote in one integer, so that one heap can pick both: a second heap would cost
  three times as much. The vote keeps the bits that the number leaves, about 13 decimal places for 10,000 neighbors.
#}
{% macro sealed(neighbor_no, vote, size, allowed) -%}
cast({{ vote }} * {{ unit(size, allowed) }} as bigint) * {{ 2 ** size.bit_length() }} + {{ neighbor_no }}
{%- endmacro %}

{% macro voter_of(ballot, size) -%}
cast({{ ballot }} & {{ 2 ** size.bit_length() - 1 }} as integer)
{%- endmacro %}

{% macro vote_of(ballot, size, allowed) -%}
({{ ballot }} >> {{ size.bit_length() }}) / {{ unit(size, allowed) }}
{%- endmacro %}

{# A power of two, with room for a vote sixteen times the largest rating. #}
{% macro unit(size, allowed) -%}
{{ (2.0 ** (59 - size.bit_length() - ([-allowed.low, allowed.high, 1] | max | int).bit_length())) | literal }}
{%- endmacro %}
