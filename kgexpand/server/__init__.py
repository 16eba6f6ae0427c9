"""The private Neo4j: fetch, start, stop."""

from kgexpand.server.private import PrivateServer, ServerState

__all__ = ["PrivateServer", "ServerState"]
