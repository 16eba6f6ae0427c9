// The INSTANCE_OF and SUBCATEGORY_OF edges that were made by hand, from or to a node of the taxonomy.
MATCH (below)-[edge:INSTANCE_OF|SUBCATEGORY_OF]->(above)
WHERE edge.run IS NULL AND (above:Category OR below:Category OR below:Instance)
RETURN id(edge) AS id, type(edge) AS type,
       {id: id(below), labels: labels(below), properties: properties(below)} AS below,
       {id: id(above), labels: labels(above), properties: properties(above)} AS above
ORDER BY id
