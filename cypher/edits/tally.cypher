// Counts that only publishing should change. Neo4j keeps them, so asking costs nothing.
// The last three are 0 unless a node that records point to has been deleted.
CYPHER replan=skip
CALL () { MATCH (node:Category) RETURN count(node) AS categories }
CALL () { MATCH ()-[edge:INSTANCE_OF]->(:Category) RETURN count(edge) AS members }
CALL () { MATCH ()-[edge:SUBCATEGORY_OF]->(:Category) RETURN count(edge) AS subcategories }
CALL () { MATCH ()-[edge:PROPOSED_FOR]->(:KnownCategory) RETURN count(edge) AS proposals }
CALL () { MATCH ()-[edge:REJECTED_FROM]->(:KnownCategory) RETURN count(edge) AS rejections }
CALL () { MATCH (node:HypernymLink) RETURN count(node) AS links }
CALL () { MATCH (:HypernymLink)-[edge:HYPONYM]->() RETURN count(edge) AS hyponyms }
CALL () { MATCH (:HypernymLink)-[edge:HYPERNYM]->() RETURN count(edge) AS hypernyms }
CALL () { MATCH (node:Declaration) RETURN count(node) AS declarations }
CALL () { MATCH (:Declaration)-[edge:DECLARES]->() RETURN count(edge) AS declared }
RETURN [members, categories, subcategories, proposals, rejections,
        links - hyponyms, links - hypernyms, declarations - declared] AS tally
