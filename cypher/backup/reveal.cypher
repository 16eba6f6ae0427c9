// Give up to $limit of the restored nodes their own labels.
MATCH (node:KgexpandRestoring)
WITH node, node.kgexpand_labels AS labels LIMIT $limit
SET node:$(labels)
REMOVE node:KgexpandRestoring, node.kgexpand_labels
RETURN count(*) AS changed
