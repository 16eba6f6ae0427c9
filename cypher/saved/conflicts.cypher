// Instances in two categories of which neither is above the other, and learned entries that were held back or overruled.
CALL () {
  MATCH (one:Category)<-[:INSTANCE_OF]-(instance:Instance)-[:INSTANCE_OF]->(other:Category)
  WHERE one.key < other.key AND NOT EXISTS { (one)-[:SUBCATEGORY_OF*]->(other) }
    AND NOT EXISTS { (other)-[:SUBCATEGORY_OF*]->(one) }
  RETURN instance, one AS category, 'also in ' + other.name AS conflict
  UNION
  MATCH (instance:Instance)-[held:PROPOSED_FOR]->(category:Category), (other:Category {key: held.held_by})
  RETURN instance, category, 'learned, but held back for ' + other.name AS conflict
  UNION
  MATCH (category:Category)<-[:REJECTED_FROM {source: 'decision'}]-(instance:Instance),
        (instance)<-[:HYPONYM]-(link:HypernymLink {hypernym: category.key})-[:MADE_BY]->(run:Run {state: 'published'})
  WHERE link.status IN ['seed', 'accepted'] AND link.source <> 'decision' AND NOT category.key IN run.superseded_in
  RETURN instance, category, 'rejected by a person, against ' + link.source AS conflict
}
RETURN instance.name AS instance, category.name AS category, conflict
ORDER BY category, instance, conflict
