// Copies names from the index, whose state is $stamp. Each gets all its edges, in place of those that it had.
// $rows: {key, name, frequency, patterns (keys), counts}
UNWIND $rows AS row
MERGE (instance:Instance {key: row.key})
ON CREATE SET instance.name = row.name
SET instance.frequency = row.frequency, instance.copied = $stamp
WITH instance, row
CALL (instance) { MATCH (instance)-[old:CO_OCCURS]->() DELETE old }
UNWIND range(0, size(row.patterns) - 1) AS at
MATCH (pattern:Pattern {key: row.patterns[at]})
CREATE (instance)-[:CO_OCCURS {count: row.counts[at]}]->(pattern)
