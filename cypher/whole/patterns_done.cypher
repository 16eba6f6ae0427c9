// How many patterns were copied from the state $stamp of the index.
MATCH (pattern:Pattern {copied: $stamp})
RETURN count(pattern) AS done
