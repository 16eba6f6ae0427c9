// Apply each of $rows, a map of properties with an id, to that run.
CYPHER replan=skip
UNWIND $rows AS row
MATCH (run:Run {id: row.id})
SET run += row
