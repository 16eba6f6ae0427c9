// The instances that have all their edges from the state $stamp of the index.
MATCH (instance:Instance {copied: $stamp})
RETURN instance.key AS key
