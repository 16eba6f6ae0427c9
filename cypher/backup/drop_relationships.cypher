// Delete up to $limit of the relationships that start at the nodes with $ids.
MATCH (node)-[edge]->() WHERE id(node) IN $ids
WITH edge LIMIT $limit
DELETE edge
RETURN count(*) AS changed
