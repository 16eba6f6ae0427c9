// Delete up to $limit of the nodes with $ids.
MATCH (node) WHERE id(node) IN $ids
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS changed
