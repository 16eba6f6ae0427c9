// Record which patterns run $run found to signal which categories. $rows: pattern, category, score, iteration.
UNWIND $rows AS row
MATCH (pattern:Pattern {key: row.pattern})
MATCH (category:KnownCategory {key: row.category})
CREATE (pattern)-[:SIGNALLED {run: $run, score: row.score, iteration: row.iteration}]->(category)
