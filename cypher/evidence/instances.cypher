// Makes sure that names from the text have nodes, with their current frequency.
// $rows: {key, name, frequency}
UNWIND $rows AS row
MERGE (instance:Instance {key: row.key})
ON CREATE SET instance.name = row.name
SET instance.frequency = row.frequency
