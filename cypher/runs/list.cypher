// Every run of one of $kinds, oldest first.
CYPHER replan=skip
MATCH (run:Run)
WHERE run.kind IN $kinds
RETURN properties(run) AS run ORDER BY run.id
