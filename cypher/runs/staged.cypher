// The runs that were never published.
CYPHER replan=skip
MATCH (run:Run {state: 'staged'})
RETURN run.id AS id ORDER BY id
