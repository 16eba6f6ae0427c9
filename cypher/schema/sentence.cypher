// One node a sentence.
CREATE CONSTRAINT kgexpand_sentence IF NOT EXISTS FOR (node:Sentence) REQUIRE node.key IS UNIQUE
