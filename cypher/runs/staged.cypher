// The runs that were never published.
MATCH (run:Run {state: 'staged'})
RETURN run.id AS id ORDER BY id
