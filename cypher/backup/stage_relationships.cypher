// Create a relationship of $type for each of $rows: [start's id, end's id, properties].
UNWIND $rows AS row
MATCH (start) WHERE id(start) = row[0]
MATCH (end) WHERE id(end) = row[1]
CREATE (start)-[edge:$($type)]->(end)
SET edge = row[2]
