// Every run of one of $kinds, oldest first.
MATCH (run:Run)
WHERE run.kind IN $kinds
RETURN properties(run) AS run ORDER BY run.id
