// The ids of the instances and the patterns with the keys $instances and $patterns, as [key, id].
RETURN COLLECT { MATCH (node:Instance) WHERE node.key IN $instances RETURN [node.key, id(node)] } AS instances,
       COLLECT { MATCH (node:Pattern) WHERE node.key IN $patterns RETURN [node.key, id(node)] } AS patterns
