// Finds the instances that their key alone would not: see derive/links.
CREATE INDEX kgexpand_aliased IF NOT EXISTS FOR (node:Instance) ON (node.aliased)
