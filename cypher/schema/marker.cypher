// One marker a database, even when two workspaces claim it at once.
CREATE CONSTRAINT kgexpand_marker IF NOT EXISTS FOR (node:KgexpandMarker) REQUIRE node.id IS UNIQUE
