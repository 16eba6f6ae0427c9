// The type of some relationship that joins a node with one of $labels to a node with none, if there is one.
MATCH (ours) WHERE any(label IN labels(ours) WHERE label IN $labels)
MATCH (ours)-[edge]-(other) WHERE none(label IN labels(other) WHERE label IN $labels)
RETURN type(edge) AS type LIMIT 1
