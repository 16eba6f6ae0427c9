// Derive the edges that lead up from the nodes $ids, and an instance's name and aliases, from the claims in force.
// This is the one statement of precedence. Of the claims about one pair, a proposal comes last; then a decision
// outranks a load, which outranks what was learned; a load that states a link outranks one that dropped it;
// then the later run wins. $splits maps an instance's key to the aliases that people took from it.
MATCH (node) WHERE id(node) IN $ids
CALL (node) {
  MATCH (node)-[old:INSTANCE_OF|SUBCATEGORY_OF|PROPOSED_FOR|REJECTED_FROM]->()
  WHERE old.run IS NOT NULL
  DELETE old
}
WITH node, [(node)<-[:ALIAS_OF]-(alias) | alias] AS merged
WHERE NOT EXISTS { (node)-[:ALIAS_OF]->() }
WITH node, merged, COLLECT {
  UNWIND [node] + merged AS form
  MATCH (form)<-[:HYPONYM]-(link)-[:MADE_BY]->(run)
  WHERE run.state = 'published' AND NOT link.hypernym IN run.superseded_in
    AND (form = node OR link.status <> 'rejected')
  MATCH (link)-[:HYPERNYM]->(category)
  RETURN {link: link, run: run.id, category: category, status: link.status, own: form = node}
  ORDER BY link.status = 'proposed', link.source <> 'decision', link.source <> 'load',
           link.source = 'load' AND link.status = 'rejected', run.id DESC,
           link.status DESC, link.score DESC, link.hypernym, link.name
} AS claims
FOREACH (_ IN CASE WHEN node:Instance THEN [1] ELSE [] END |
  FOREACH (name IN [coalesce([claim IN claims WHERE claim.own][0].link.name, node.name)] |
    SET node.name = name, node.aliases = reduce(
      found = [],
      alias IN reduce(stated = [alias IN merged | alias.name], claim IN claims | stated + coalesce(claim.link.aliases, [])) |
      CASE WHEN alias = name OR alias IN found OR alias IN coalesce($splits[node.key], []) THEN found ELSE found + alias END)))
WITH node, claims
UNWIND claims AS claim
WITH node, claim.category AS category, collect(claim)[0] AS best
WITH node, category, best.link AS link, best.run AS run, CASE
  WHEN best.status = 'rejected' THEN 'rejected'
  WHEN NOT category:Category OR NOT (node:Instance OR node:Category) THEN 'none'
  WHEN best.status = 'proposed' THEN 'proposed'
  WHEN node:Instance THEN 'instance'
  ELSE 'subcategory' END AS edge
WITH node, category, edge,
     {status: link.status, score: link.score, source: link.source, iteration: coalesce(link.iteration, 0), run: run} AS facts
FOREACH (_ IN CASE edge WHEN 'instance' THEN [1] ELSE [] END | CREATE (node)-[new:INSTANCE_OF]->(category) SET new = facts)
FOREACH (_ IN CASE edge WHEN 'subcategory' THEN [1] ELSE [] END | CREATE (node)-[new:SUBCATEGORY_OF]->(category) SET new = facts)
FOREACH (_ IN CASE edge WHEN 'proposed' THEN [1] ELSE [] END | CREATE (node)-[new:PROPOSED_FOR]->(category) SET new = facts)
FOREACH (_ IN CASE edge WHEN 'rejected' THEN [1] ELSE [] END | CREATE (node)-[new:REJECTED_FROM]->(category) SET new = facts)
