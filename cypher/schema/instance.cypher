// One node an instance.
CREATE CONSTRAINT kgexpand_instance IF NOT EXISTS FOR (node:Instance) REQUIRE node.key IS UNIQUE
