// Which of $labels some node carries. The procedure also lists labels that only a constraint mentions.
CALL db.labels() YIELD label
WITH label WHERE label IN $labels
CALL (label) { MATCH (node:$(label)) RETURN node LIMIT 1 }
RETURN label ORDER BY label
