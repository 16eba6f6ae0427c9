// Make a handmade node the one for its key, unless there is one: $categories and $instances are rows of id and key.
CALL () {
  UNWIND $categories AS row
  MATCH (node) WHERE id(node) = row.id AND NOT EXISTS { (:KnownCategory {key: row.key}) }
  SET node:KnownCategory, node.key = row.key
}
UNWIND $instances AS row
MATCH (node) WHERE id(node) = row.id AND NOT EXISTS { (:Instance {key: row.key}) }
SET node.key = row.key
