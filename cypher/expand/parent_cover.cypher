// How many of each parent's patterns to take, in score order, until more than `cover` of its seeds co-occur with
// a taken one; all of them if that is out of reach.
// $families: {parent, seeds: keys, ranks: pattern key -> place from 1}; $cover; $run
UNWIND $families AS family
CALL (family) {
  UNWIND range(0, size(family.seeds) - 1) AS seed
  MATCH (:Instance {key: family.seeds[seed]})-[:CO_OCCURS {run: $run}]->(pattern:Pattern)
  WITH seed, min(family.ranks[pattern.key]) AS first
  ORDER BY first
  RETURN collect(first) AS firsts
}
RETURN family.parent AS parent,
       coalesce(firsts[toInteger(round($cover * size(family.seeds), 9))], size(keys(family.ranks))) AS taken
