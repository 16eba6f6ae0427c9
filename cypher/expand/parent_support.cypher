// How far the patterns of a category's parents bear out its candidates: the share of their summed scores that
// belongs to the patterns that a candidate co-occurs with. The published filter drops those left out here.
// $groups: {category, candidates: instance keys, shares: pattern key -> share}; $run: whose edges to use
UNWIND $groups AS group
UNWIND group.candidates AS key
MATCH (:Instance {key: key})-[:CO_OCCURS {run: $run}]->(pattern:Pattern)
WITH group.category AS category, key, group.shares[pattern.key] AS share
WHERE share IS NOT NULL
RETURN category, key, round(sum(share), 9) AS share
