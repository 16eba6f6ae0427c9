// Every node with one of $labels, as [number, labels, properties].
MATCH (node) WHERE any(label IN labels(node) WHERE label IN $labels)
RETURN [id(node), labels(node), properties(node)]
