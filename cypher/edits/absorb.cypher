// Make way for what a decision now states: delete the handmade $edges, and those of the handmade $nodes that only
// repeat another and hold nothing else. The categories $removed get their label back, for publishing to take it.
CALL () { MATCH ()-[edge]->() WHERE id(edge) IN $edges DELETE edge }
CALL () {
  MATCH (node) WHERE id(node) IN $nodes AND NOT node:KnownCategory AND (node:Category OR node.key IS NULL)
  WITH node WHERE NOT EXISTS { (node)--() } AND all(key IN keys(node) WHERE key IN ['name', 'key'])
  DELETE node
}
MATCH (category:KnownCategory) WHERE category.key IN $removed
SET category:Category
