"""How many faults of each kind go into each command, and the few that run with the other tests."""

PLAN = {
    "kill": {"ingest": 12, "load": 14, "expand": 14, "terms": 12, "undo": 12, "restore": 8},
    "ctrl-c": {"ingest": 8, "load": 5, "expand": 6, "terms": 5, "undo": 4, "restore": 2},
    "full disk": {"ingest": 6, "expand": 4, "restore": 2},
    "connection dropped": {"load": 6, "expand": 4, "terms": 3, "undo": 4, "restore": 3},
    "network down": {"load": 5, "expand": 4, "terms": 3, "undo": 4, "restore": 2},
    "commit's reply lost": {"load": 9, "expand": 6, "terms": 4, "undo": 7, "restore": 6},
    # Each of these costs a start of Neo4j, and leaves it cold.
    "server's disk full": {"load": 1, "expand": 1, "terms": 1, "undo": 1, "restore": 1},
    "server killed": {"load": 3, "expand": 2, "terms": 2, "undo": 2, "restore": 2},
}
QUICK = {
    *[("kill", "ingest"), ("kill", "expand"), ("ctrl-c", "load"), ("full disk", "expand"), ("server killed", "undo")],
    *[("connection dropped", "undo"), ("network down", "load"), ("commit's reply lost", "load")],
}
