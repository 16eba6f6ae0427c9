// Makes sure that names from the text have nodes, with their current frequency, and returns the ids of the nodes.
// $rows: {key, name, frequency}
CYPHER replan=skip
UNWIND $rows AS row
MERGE (instance:Instance {key: row.key})
ON CREATE SET instance.name = row.name
SET instance.frequency = row.frequency
RETURN collect([row.key, id(instance)]) AS ids
