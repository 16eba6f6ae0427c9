// CPL's instance candidates: the names that co-occur with each category's patterns.
// `strength` is their summed count, and `support` the number of distinct patterns.
// $patterns: category key -> pattern keys; $run: whose edges to use
UNWIND keys($patterns) AS category
UNWIND $patterns[category] AS key
MATCH (instance:Instance)-[edge:CO_OCCURS {run: $run}]->(:Pattern {key: key})
RETURN instance.key AS key, category, sum(edge.count) AS strength, count(*) AS support
