// Copies patterns from the index, and returns the ids of their nodes.
// $rows: {key, text, kind, frequency}
CYPHER replan=skip
UNWIND $rows AS row
MERGE (pattern:Pattern {key: row.key})
SET pattern.text = row.text, pattern.kind = row.kind, pattern.frequency = row.frequency
RETURN collect([row.key, id(pattern)]) AS ids
