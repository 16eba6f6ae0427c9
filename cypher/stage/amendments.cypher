// Stage run $run's amendments. $rows: action, subject, other, text, position.
CYPHER replan=skip
MATCH (run:Run {id: $run})
UNWIND $rows AS row
CREATE (amendment:Amendment)-[:MADE_BY]->(run)
SET amendment = row
