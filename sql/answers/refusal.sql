{# The body of a macro that this file cannot answer.
   Reads: nothing
   Gives: rank #}
select cast(null as integer) as rank
where error({{ message | literal }})
