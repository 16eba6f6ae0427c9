// The members and the rejected instances of the categories $keys, as [key, name, aliases, status, source, score].
// What runs learned is left out unless $learned.
MATCH (category:Category) WHERE category.key IN $keys
MATCH (category)<-[edge:INSTANCE_OF|REJECTED_FROM]-(instance:Instance)
WHERE edge.run IS NOT NULL AND ($learned OR edge.status = 'seed' OR edge.source IN ['load', 'decision'])
RETURN category.key AS category,
       collect([instance.key, instance.name, instance.aliases, edge.status, edge.source, edge.score]) AS members
