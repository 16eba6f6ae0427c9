// Copies new co-occurrence counts from the index. A run reasons only over the edges that carry its id, so its result
// does not depend on what earlier runs left behind.
// $rows: [instance, pattern, count], by id; $run
CYPHER replan=skip
UNWIND $rows AS row
MATCH (instance) WHERE id(instance) = row[0]
MATCH (pattern) WHERE id(pattern) = row[1]
CREATE (instance)-[:CO_OCCURS {count: row[2], run: $run}]->(pattern)
