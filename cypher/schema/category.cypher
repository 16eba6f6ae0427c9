// Finds a category in force by its key.
CREATE CONSTRAINT kgexpand_category IF NOT EXISTS FOR (node:Category) REQUIRE node.key IS UNIQUE
