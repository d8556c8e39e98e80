{# Turns each rating of 0 into a question.
   Reads: staged
   Gives: nothing #}
update {{ ref('staged') }} set rating = null
where rating = 0
