// Delete up to $limit of the records that staged run $run made, and the instances that nothing else mentions.
MATCH (:Run {id: $run, state: 'staged'})<-[:MADE_BY]-(record)
WITH record LIMIT $limit
OPTIONAL MATCH (record)-[:HYPONYM]->(instance:Instance)
DETACH DELETE record
WITH count(*) AS deleted, collect(DISTINCT instance) AS instances
FOREACH (instance IN [instance IN instances WHERE NOT EXISTS { (instance)--() }] | DELETE instance)
RETURN deleted
