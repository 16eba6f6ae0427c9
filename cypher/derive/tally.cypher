// How many categories and derived edges there are. Neo4j keeps these counts, so asking costs nothing.
CALL () { MATCH (node:Category) RETURN count(node) AS categories }
CALL () { MATCH ()-[edge:SUBCATEGORY_OF]->(:KnownCategory) RETURN count(edge) AS subcategories }
CALL () { MATCH ()-[edge:INSTANCE_OF]->(:KnownCategory) RETURN count(edge) AS members }
RETURN [categories, subcategories, members] AS tally
