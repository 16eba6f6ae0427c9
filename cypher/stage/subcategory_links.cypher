// Stage run $run's claims about subcategories. Each of $rows holds the properties of one HypernymLink.
CYPHER replan=skip
MATCH (run:Run {id: $run})
UNWIND $rows AS row
MATCH (parent:KnownCategory {key: row.hypernym}) USING INDEX parent:KnownCategory(key)
MATCH (child:KnownCategory {key: row.hyponym}) USING INDEX child:KnownCategory(key)
CREATE (child)<-[:HYPONYM]-(link:HypernymLink)-[:HYPERNYM]->(parent), (link)-[:MADE_BY]->(run)
SET link = row, link.subcategory = true
