// Delete staged run $run, whose records are gone, with its signals and the categories that only it knew.
MATCH (run:Run {id: $run, state: 'staged'})
CALL () { MATCH (:Pattern)-[signal:SIGNALLED {run: $run}]->(:KnownCategory) DELETE signal }
CALL () {
  MATCH (category:KnownCategory) WHERE NOT category:Category AND NOT EXISTS { (category)--() }
  DELETE category
}
DETACH DELETE run
