// The categories that were made or renamed by hand.
MATCH (category:Category) WHERE coalesce(category.name <> category.derived_name, true)
RETURN id(category) AS id, labels(category) AS labels, properties(category) AS properties ORDER BY id
