// The instances that a run accepted and that have a second category, or were held back for one.
// Their memberships come stated first, then earliest and best first.
MATCH (run:Run {state: 'published'}) WHERE run.kind IN ['expand', 'terms']
MATCH (run)<-[:MADE_BY]-(link {status: 'accepted'})-[:HYPONYM]->(form:Instance)
WITH DISTINCT coalesce([(form)-[:ALIAS_OF]->(main) | main][0], form) AS instance
WHERE COUNT { (instance)-[:INSTANCE_OF]->() } <> 1
   OR EXISTS { (instance)-[held:PROPOSED_FOR]->() WHERE held.held_by IS NOT NULL }
MATCH (instance)-[edge:INSTANCE_OF|PROPOSED_FOR]->(category:Category)
WHERE edge.status <> 'proposed' OR edge.held_by IS NOT NULL
WITH instance, edge, category, edge.source IN ['expand', 'terms'] AND edge.status <> 'seed' AS learned
ORDER BY learned, edge.run DESC, edge.score DESC, category.key
RETURN instance.key AS instance, collect([category.key, learned, edge.held_by]) AS memberships
