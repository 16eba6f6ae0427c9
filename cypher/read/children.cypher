// The categories directly under the category $key.
MATCH (:Category {key: $key})<-[:SUBCATEGORY_OF]-(child:KnownCategory)
RETURN child.key AS key, child.name AS name, coalesce(child.aliases, []) AS aliases ORDER BY name, key
