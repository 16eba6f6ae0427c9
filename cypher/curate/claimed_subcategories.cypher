// Which of the categories $keys some published claim puts, or declines to put, directly under the category $parent.
MATCH (child:KnownCategory) WHERE child.key IN $keys
  AND EXISTS { (child)<-[:HYPONYM]-({hypernym: $parent})-[:MADE_BY]->({state: 'published'}) }
RETURN child.key AS key ORDER BY key
