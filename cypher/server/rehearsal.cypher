// Write, read and delete a little, so that a throwaway server loads the code for that. $rows: key, score.
UNWIND $rows AS row
UNWIND range(1, 2000) AS number
MERGE (instance:Instance {key: row.key + toString(number)})
MERGE (category:Category {key: toString(number % 10)})
MERGE (instance)-[edge:INSTANCE_OF]->(category)
SET edge += row, instance.aliases = [row.key], category.started = datetime()
WITH DISTINCT category
MATCH (category)<-[edge]-(instance)
WITH category, sum(edge.score) AS score, collect(instance) AS members ORDER BY score, category.key
FOREACH (member IN members[..5] | DETACH DELETE member)
RETURN properties(category) AS category, score
