// Which of $labels some node carries.
CALL db.labels() YIELD label
WHERE label IN $labels
RETURN label ORDER BY label
