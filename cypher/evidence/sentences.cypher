// Gives instances their example sentences, in place of any that they had.
// $rows: {instance, sentences: [{key, text, document, form}]}
UNWIND $rows AS row
MATCH (instance:Instance {key: row.instance})
CALL (instance, row) {
  MATCH (instance)-[edge:SEEN_IN]->(old:Sentence)
  WHERE NOT old.key IN [example IN row.sentences | example.key]
  DELETE edge
  WITH old WHERE NOT EXISTS { (old)<-[:SEEN_IN]-() }
  DELETE old
}
UNWIND row.sentences AS example
MERGE (sentence:Sentence {key: example.key})
SET sentence.text = example.text, sentence.document = example.document
MERGE (instance)-[edge:SEEN_IN]->(sentence)
SET edge.form = example.form
