// Make sure that each of $rows (key, name, aliases, declared) has a node, which stays out of sight until it is
// published. Where `declared` is set, record that run $run says that the category exists.
CYPHER replan=skip
MATCH (run:Run {id: $run})
UNWIND $rows AS row
MERGE (category:KnownCategory {key: row.key})
ON CREATE SET category.name = row.name, category.first_run = $run
WITH run, row, category WHERE row.declared
CREATE (run)<-[:MADE_BY]-(:Declaration {key: row.key, name: row.name, aliases: row.aliases})-[:DECLARES]->(category)
