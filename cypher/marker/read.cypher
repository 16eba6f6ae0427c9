// The marker's properties, and whether its lease has time left. No row in a database that nobody has claimed.
CYPHER replan=skip
MATCH (marker:KgexpandMarker)
RETURN properties(marker) AS marker, coalesce(marker.expires > timestamp(), false) AS leased
