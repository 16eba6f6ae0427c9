// The entries that the last expansion or search for terms put into the taxonomy.
MATCH (run:Run {state: 'published'}) WHERE run.kind IN ['expand', 'terms']
WITH max(run.id) AS last
MATCH (instance:Instance)-[member:INSTANCE_OF {run: last}]->(category:Category)
RETURN category.name AS category, instance.name AS instance, member.score AS score, member.iteration AS iteration
ORDER BY category, score DESC, instance, iteration
