// If the lease is still held under $token, extend it by $milliseconds and apply $changes to the marker.
// Returns the receipt of the last write and the marker, or no row if the lease is lost.
MATCH (marker:KgexpandMarker)
SET marker.id = 1
WITH marker, marker.receipt AS receipt
WHERE marker.token = $token
SET marker.expires = timestamp() + $milliseconds, marker += $changes
RETURN receipt, properties(marker) AS marker
