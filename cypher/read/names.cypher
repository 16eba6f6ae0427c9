// The names of up to $limit categories, and as many instances that have a place in one, to suggest for a misspelling.
RETURN COLLECT { MATCH (category:Category:KnownCategory) RETURN category.name LIMIT $limit } AS categories,
       COLLECT {
         MATCH (instance:Instance) WHERE EXISTS { (instance)-[:INSTANCE_OF|PROPOSED_FOR]->() }
         RETURN instance.name LIMIT $limit
       } AS instances
