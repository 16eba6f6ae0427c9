// CPL's pattern candidates: the phrases that co-occur with each category's instances.
// `strength` is their summed count, `support` the number of distinct instances, and
// `score` is Precision(p) = sum of count(i, p) over the category's instances / count(p).
// $members: category key -> instance keys; $kinds: of patterns; $run: whose edges to use
UNWIND keys($members) AS category
UNWIND $members[category] AS member
MATCH (:Instance {key: member})-[edge:CO_OCCURS {run: $run}]->(pattern:Pattern)
WHERE pattern.kind IN $kinds
WITH category, pattern, sum(edge.count) AS strength, count(*) AS support
RETURN pattern.key AS key, pattern.text AS text, category, strength, support,
       toFloat(strength) / pattern.frequency AS score
