// One row if some node has one of $labels, and else none.
MATCH (node) WHERE any(label IN labels(node) WHERE label IN $labels)
RETURN true AS found LIMIT 1
