// Copies co-occurrence counts from the index. A run reasons only over the edges that carry its id, so its result
// does not depend on what earlier runs left behind.
// $rows: {instance, patterns, counts}, by key; $run: the run's id
UNWIND $rows AS row
MATCH (instance:Instance {key: row.instance})
UNWIND range(0, size(row.patterns) - 1) AS at
MATCH (pattern:Pattern {key: row.patterns[at]})
MERGE (instance)-[edge:CO_OCCURS]->(pattern)
SET edge.count = row.counts[at], edge.run = $run
