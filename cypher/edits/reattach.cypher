// Bring back, out of sight, each deleted node that claims or declarations point to, so that undo can restore it.
CALL () {
  MATCH (declaration:Declaration) WHERE NOT EXISTS { (declaration)-[:DECLARES]->() }
  MERGE (category:KnownCategory {key: declaration.key})
  ON CREATE SET category.name = declaration.name
  CREATE (declaration)-[:DECLARES]->(category)
}
CALL () {
  MATCH (link:HypernymLink) WHERE NOT EXISTS { (link)-[:HYPERNYM]->() }
  MERGE (category:KnownCategory {key: link.hypernym})
  ON CREATE SET category.name = link.hypernym
  CREATE (link)-[:HYPERNYM]->(category)
}
MATCH (link:HypernymLink) WHERE NOT EXISTS { (link)-[:HYPONYM]->() }
FOREACH (_ IN CASE WHEN link.subcategory THEN [1] ELSE [] END |
  MERGE (category:KnownCategory {key: link.hyponym})
  ON CREATE SET category.name = link.name
  CREATE (link)-[:HYPONYM]->(category))
FOREACH (_ IN CASE WHEN link.subcategory THEN [] ELSE [1] END |
  MERGE (instance:Instance {key: link.hyponym})
  ON CREATE SET instance.name = link.name
  CREATE (link)-[:HYPONYM]->(instance))
