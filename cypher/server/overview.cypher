// The categories, each with its best members.
MATCH (category:Category)
WITH category ORDER BY EXISTS { (category)-[:SUBCATEGORY_OF]->() }, category.key LIMIT 30
RETURN category, [path = (category)-[:SUBCATEGORY_OF]->() | path] AS parents, COLLECT {
  MATCH path = (category)<-[member:INSTANCE_OF]-(instance)
  RETURN path ORDER BY member.status = 'seed', member.score DESC, instance.key LIMIT 8
} AS members
