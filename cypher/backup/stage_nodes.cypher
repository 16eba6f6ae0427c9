// Create each of $rows, [number, labels, properties], out of sight. Returns [number, id] pairs.
UNWIND $rows AS row
CREATE (node:KgexpandRestoring)
SET node = row[2], node.kgexpand_labels = row[1]
RETURN collect([row[0], id(node)]) AS ids
