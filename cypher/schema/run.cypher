// One run a number.
CREATE CONSTRAINT kgexpand_run IF NOT EXISTS FOR (node:Run) REQUIRE node.id IS UNIQUE
