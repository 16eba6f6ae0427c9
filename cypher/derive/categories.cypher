// Give the label Category to those of the nodes $ids that a run in force declares and that are not in $removed,
// and take it from the rest. $names maps keys to the names that people chose.
// Returns the ids of the categories that came or went.
MATCH (category) WHERE id(category) IN $ids
WITH category, category:Category AS was, COLLECT {
  MATCH (category)<-[:DECLARES]-(declaration)-[:MADE_BY]->(run)
  WHERE run.state = 'published' AND NOT category.key IN run.superseded_in
  RETURN declaration ORDER BY run.kind = 'load' DESC, run.id DESC
} AS declarations
WITH category, was, declarations, size(declarations) > 0 AND NOT category.key IN $removed AS stands,
     coalesce($names[category.key], declarations[0].name, category.name) AS name
SET category.name = name, category.derived_name = name,
    category.aliases = reduce(found = [], declaration IN declarations |
      found + [alias IN coalesce(declaration.aliases, []) WHERE NOT alias IN found])
FOREACH (_ IN CASE WHEN stands THEN [1] ELSE [] END | SET category:Category)
FOREACH (_ IN CASE WHEN stands THEN [] ELSE [1] END | REMOVE category:Category)
RETURN collect(CASE WHEN stands <> was THEN id(category) END) AS flipped
