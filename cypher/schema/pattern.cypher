// One node a pattern.
CREATE CONSTRAINT kgexpand_pattern IF NOT EXISTS FOR (node:Pattern) REQUIRE node.key IS UNIQUE
