"""A database's content in a form that can be compared, whatever ids its nodes have."""

import json
from collections import Counter


def everything(driver, ignoring=()):
    """Every node but the marker, and every relationship, with all their properties but those named."""

    def text(*parts):
        kept = [
            {k: v for k, v in part.items() if k not in ignoring} if isinstance(part, dict) else part for part in parts
        ]
        return json.dumps(kept, sort_keys=True, ensure_ascii=False, default=repr)

    with driver.session(database="neo4j") as session:
        rows = session.run("MATCH (n:!KgexpandMarker) RETURN elementId(n), labels(n), properties(n)")
        nodes = {id: text(sorted(labels), properties) for id, labels, properties in rows}
        rows = session.run("MATCH (a)-[r]->(b) RETURN elementId(a), type(r), properties(r), elementId(b)")
        edges = [text(nodes[start], kind, properties, nodes[end]) for start, kind, properties, end in rows]
    return Counter([*nodes.values(), *edges])
