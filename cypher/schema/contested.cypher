// Finds the instances that may be in exclusive categories: see derive/links.
CREATE INDEX kgexpand_contested IF NOT EXISTS FOR (node:Instance) ON (node.contested)
