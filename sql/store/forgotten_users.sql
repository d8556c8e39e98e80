{# The digests of the ids that `forget` was given, while there are none. All rows share one salt.
   Reads: nothing
   Gives: forget_no, salt, digest #}
select 0 as forget_no, '' as salt, cast(0 as ubigint) as digest
where false
