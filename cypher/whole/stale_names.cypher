// Clears up to $limit names that an earlier copy brought and the state $stamp of the index lacks.
// One that the taxonomy refers to stays, with its evidence.
MATCH (instance:Instance) WHERE instance.copied <> $stamp
WITH instance LIMIT $limit
REMOVE instance.copied
WITH instance, EXISTS { (instance)-[:!CO_OCCURS]-() } AS needed
FOREACH (_ IN CASE WHEN needed THEN [] ELSE [1] END | DETACH DELETE instance)
RETURN count(*) AS cleared
