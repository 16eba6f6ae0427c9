// Apply each of $rows, a map of properties with an id, to that run.
UNWIND $rows AS row
MATCH (run:Run {id: row.id})
SET run += row
