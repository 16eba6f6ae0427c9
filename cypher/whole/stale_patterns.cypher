// Clears up to $limit patterns that an earlier copy brought and the state $stamp of the index lacks.
// One that is still someone's evidence stays.
MATCH (pattern:Pattern) WHERE pattern.copied <> $stamp
WITH pattern LIMIT $limit
REMOVE pattern.copied
WITH pattern, EXISTS { (pattern)--() } AS needed
FOREACH (_ IN CASE WHEN needed THEN [] ELSE [1] END | DELETE pattern)
RETURN count(*) AS cleared
