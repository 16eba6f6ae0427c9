// Brings co-occurrences up to date, and gives them to run $run. $rows: [the edge's id, count]
CYPHER replan=skip
UNWIND $rows AS row
MATCH ()-[edge]->() WHERE id(edge) = row[0]
SET edge.count = row[1], edge.run = $run
