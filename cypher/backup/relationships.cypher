// Every relationship between nodes with one of $labels, as [type, start's number, end's number, properties].
MATCH (start)-[edge]->(end)
WHERE any(label IN labels(start) WHERE label IN $labels) AND any(label IN labels(end) WHERE label IN $labels)
RETURN [type(edge), id(start), id(end), properties(edge)]
