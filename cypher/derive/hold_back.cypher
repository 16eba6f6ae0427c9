// For each of $rows (instance, category, held_by): turn a learned membership into a proposal because the instance
// is in the exclusive category `held_by`, or back into a membership where that is null.
UNWIND $rows AS row
MATCH (instance:Instance {key: row.instance})-[old:INSTANCE_OF|PROPOSED_FOR]->(category)
WHERE category.key = row.category AND old.run IS NOT NULL
WITH row, instance, category, old, properties(old) AS facts
DELETE old
FOREACH (_ IN CASE WHEN row.held_by IS NULL THEN [1] ELSE [] END |
  CREATE (instance)-[new:INSTANCE_OF]->(category) SET new = facts, new.status = 'accepted', new.held_by = null)
FOREACH (_ IN CASE WHEN row.held_by IS NULL THEN [] ELSE [1] END |
  CREATE (instance)-[new:PROPOSED_FOR]->(category) SET new = facts, new.status = 'proposed', new.held_by = row.held_by)
