// The hierarchy: each category with its parents and its number of members.
MATCH (category:Category)
RETURN category.name AS category,
       COLLECT { MATCH (category)-[:SUBCATEGORY_OF]->(parent) RETURN parent.name ORDER BY parent.name } AS parents,
       COUNT { (category)<-[:INSTANCE_OF]-() } AS members
ORDER BY parents, category
