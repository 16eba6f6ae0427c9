// Record which patterns run $run found to signal which categories. $rows: pattern, category, score, iteration.
CYPHER replan=skip
UNWIND $rows AS row
MATCH (pattern:Pattern {key: row.pattern}) USING INDEX pattern:Pattern(key)
MATCH (category:KnownCategory {key: row.category}) USING INDEX category:KnownCategory(key)
CREATE (pattern)-[:SIGNALLED {run: $run, score: row.score, iteration: row.iteration}]->(category)
