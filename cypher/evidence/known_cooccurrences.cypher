// The co-occurrences that the graph has for the instances with the ids $ids, as [instance, pattern, edge, count].
CYPHER replan=skip
MATCH (instance) WHERE id(instance) IN $ids
WITH instance SKIP 0 // keeps the plan from starting at the edges while they are few
MATCH (instance)-[edge:CO_OCCURS]->(pattern)
RETURN collect([id(instance), id(pattern), id(edge), edge.count]) AS edges
