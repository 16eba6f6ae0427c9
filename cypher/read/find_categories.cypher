// The categories whose key, name or alias is $name, whatever its case or width. $key is the name as a key.
// With $hidden, also those that are not in force.
WITH toLower(normalize($name, NFKC)) AS wanted
MATCH (category:KnownCategory)
WHERE ($hidden OR category:Category) AND (category.key = $key
  OR any(name IN [category.key, category.name] + coalesce(category.aliases, []) WHERE toLower(normalize(name, NFKC)) = wanted))
RETURN category.key AS key, category.name AS name, coalesce(category.aliases, []) AS aliases ORDER BY key
