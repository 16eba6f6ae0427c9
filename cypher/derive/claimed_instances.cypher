// The ids of all instances that any claim speaks of, themselves or through an alias.
MATCH (instance:Instance) WHERE EXISTS { (instance)<-[:HYPONYM|ALIAS_OF]-() }
RETURN collect(id(instance)) AS instances
