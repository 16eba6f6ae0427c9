// Every category in force as [key, name, aliases, keys of its parents], in one row.
MATCH (category:Category:KnownCategory)
WITH category ORDER BY category.key
RETURN collect([category.key, category.name, category.aliases,
  [(category)-[edge:SUBCATEGORY_OF]->(parent:Category) WHERE edge.run IS NOT NULL | parent.key]]) AS categories
