// The ids of the nodes with one of $labels.
MATCH (node) WHERE any(label IN labels(node) WHERE label IN $labels)
RETURN collect(id(node)) AS ids
