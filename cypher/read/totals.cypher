// How much the graph holds.
CALL () {
  MATCH ()-[edge:INSTANCE_OF]->(:KnownCategory)
  RETURN count(edge) AS members,
         count(CASE WHEN edge.source IN ['expand', 'terms'] AND edge.status <> 'seed' THEN 1 END) AS learned
}
RETURN COUNT { (:Category) } AS categories, members - learned AS stated, learned,
       COUNT { (:Instance)-[:PROPOSED_FOR]->() } AS proposed, COUNT { (:Instance)-[:REJECTED_FROM]->() } AS rejected,
       COUNT { (:Pattern) } AS patterns, COUNT { (:Sentence) } AS sentences
