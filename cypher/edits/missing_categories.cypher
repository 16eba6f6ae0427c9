// The categories that a run in force declares and that are out of sight, though not in $removed.
MATCH (category:KnownCategory) WHERE NOT category:Category AND NOT category.key IN $removed
  AND EXISTS {
    MATCH (category)<-[:DECLARES]-()-[:MADE_BY]->(run)
    WHERE run.state = 'published' AND NOT category.key IN run.superseded_in
  }
RETURN category.key AS key, category.name AS name ORDER BY key
