// One node a category, whether or not it is in force.
CREATE CONSTRAINT kgexpand_known_category IF NOT EXISTS FOR (node:KnownCategory) REQUIRE node.key IS UNIQUE
