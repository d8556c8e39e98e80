{# An average is all base.
   Reads: nothing
   Gives: contribution #}
select 0e0 as contribution
