select cast(null as integer) as rank
where error({{ ('This file has no %s model. Run: dbrec fit' % ranker.name) | literal }})
