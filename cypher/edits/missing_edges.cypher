// The pairs that a claim in force speaks of and that have lost the edge derived for them.
MATCH (run:Run {state: 'published'})<-[:MADE_BY]-(link)-[:HYPERNYM]->(above:Category)
WHERE NOT above.key IN run.superseded_in
MATCH (link)-[:HYPONYM]->(form)
WITH link, above, form, coalesce([(form)-[:ALIAS_OF]->(main) | main][0], form) AS below
WHERE (below:Instance OR below:Category) AND (below = form OR link.status <> 'rejected')
  AND NOT EXISTS { (below)-[:INSTANCE_OF|SUBCATEGORY_OF|PROPOSED_FOR|REJECTED_FROM]->(above) }
RETURN DISTINCT below:Instance AS instance, below.key AS key, below.name AS name,
       above.key AS category_key, above.name AS category
ORDER BY category_key, key, instance
