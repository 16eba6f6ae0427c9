"""Edits made by hand, as in Neo4j Browser: each becomes a person's decision, or is listed with a reason."""

from typing import TYPE_CHECKING

from kgexpand.graph.database import Row
from kgexpand.graph.knowledge import read_amendments, read_categories
from kgexpand.graph.lease import Lease
from kgexpand.graph.names import concept_of, find_categories, find_instances
from kgexpand.graph.publishing import rewrite_aliases
from kgexpand.graph.staging import LONGEST_NAME
from kgexpand.model import Concept, Link, key_of
from kgexpand.taxonomy.knowledge import Amendment, meant_by

if TYPE_CHECKING:
    from kgexpand.graph.store import Graph

SOURCE = "edits made in the graph"
MOST_NAMED = 5
# Above this many memberships, looking at each edge is too slow to do before every read and every decision.
QUICK_SCAN = 20_000


def edited(graph: "Graph", marker: Row, thorough: bool = False) -> bool:
    """Whether the graph differs from what was last published or listed."""
    tally = graph.read("edits/tally")[0]["tally"]
    if tally != marker["tally"] or (thorough and marker["unadopted"]):
        return True
    scan = tally[1] and (thorough or tally[0] <= QUICK_SCAN)
    return bool(scan and graph.read("edits/count_handmade")[0]["handmade"] != marker["handmade"])


def adopt(graph: "Graph", lease: Lease) -> None:
    """Publish the edits as one decision, and note on the marker those that cannot be adopted."""
    edits = _Edits(graph, lease)
    if edits.done:
        with graph.stage(lease, "decision", SOURCE, {"edits": edits.done[:1000]}) as run:
            run.claim(edits.links)
            run.amend(*edits.amendments)
            run.first = lambda query: query("edits/absorb", edges=edits.edges, nodes=edits.nodes, removed=edits.removed)
        more = f", and {len(edits.done) - MOST_NAMED:,} more" if len(edits.done) > MOST_NAMED else ""
        graph.progress.say(
            f"Adopted edits made in the graph as run {run.id}: {'; '.join(edits.done[:MOST_NAMED])}{more}. "
            f"`kgexpand undo {run.id}` reverts them."
        )
    for problem in edits.problems:
        graph.progress.warn(f"An edit made in the graph was not adopted: {problem}")
    tally, handmade = graph.read("edits/tally")[0]["tally"], graph.read("edits/count_handmade")[0]["handmade"]
    lease.transact(lambda query: None, tally=tally, handmade=handmade, unadopted=edits.problems)


class _Edits:
    """Finds the edits, and works out what they say."""

    def __init__(self, graph: "Graph", lease: Lease) -> None:
        self.links: list[Link] = []
        self.amendments: list[Amendment] = []
        self.done: list[str] = []
        self.problems: list[str] = []
        self.edges: list[int] = []
        self.nodes: list[int] = []
        self.removed: list[str] = []
        self._graph = graph
        self._standing = read_amendments(graph.read)
        self._concepts: dict[int, Concept | None] = {}  # for each node looked at, what it stands for

        if any(graph.read("edits/tally")[0]["tally"][-3:]):
            lease.transact(lambda query: (query("edits/reattach"), rewrite_aliases(query, self._standing)))
        for node in graph.read("edits/handmade_categories"):
            self._category(node)
        self._deletions()
        self._additions()

    def _category(self, node: Row) -> None:
        properties = node["properties"]
        self._concepts[node["id"]] = None
        if "derived_name" in properties:
            key, old = properties["key"], properties["derived_name"]
            self._concepts[node["id"]] = Concept(key, old)
            if name := self._name(properties.get("name"), f"the category {old!r}"):
                self.amendments.append(Amendment("rename", key, text=name))
                self.done.append(f"renamed {old} to {name}")
            return
        if others := set(node["labels"]) - {"Category", "KnownCategory"}:
            self.problems.append(f"a Category node is also labelled {min(others)}, so it may belong to other data.")
            return
        if not (name := self._name(properties.get("name", properties.get("key")), "a Category node")):
            return
        found = find_categories(self._graph.read, name, hidden=True)
        if len(found) > 1:
            self.problems.append(f"a new Category node shares the name {name!r} with several others. Rename it.")
            return
        category = found[0] if found else Concept(self._key(properties, name), name)
        if found and "KnownCategory" not in node["labels"] and set(properties) - {"name", "key"}:
            self.problems.append(f"a new Category node repeats {category.name!r}. Delete it, or rename it.")
            return
        self._graph.write("edits/take_over", categories=[{"id": node["id"], "key": category.key}], instances=[])
        self._concepts[node["id"]] = category
        self.nodes.append(node["id"])
        self.links.append(Link(category, None, "subcategory", "accepted"))
        if category.key in self._standing.removed:
            self.amendments.append(Amendment("restore", category.key))
        self.done.append(f"added the category {category.name}")

    def _deletions(self) -> None:
        remade = {concept.key for concept in self._concepts.values() if concept}
        for row in self._graph.read("edits/missing_categories", removed=list(self._standing.removed | remade)):
            self.removed.append(row["key"])
            self.amendments.append(Amendment("remove", row["key"]))
            self.done.append(f"removed the category {row['name']}")
        for row in self._graph.read("edits/missing_edges"):
            below, above = Concept(row["key"], row["name"]), Concept(row["category_key"], row["category"])
            self.links.append(Link(below, above, "instance" if row["instance"] else "subcategory", "rejected"))
            self.done.append(f"took {below.name} out of {above.name}")

    def _additions(self) -> None:
        import networkx as nx

        parents = read_categories(self._graph.read).parents
        upward = nx.DiGraph((child, parent) for child, above in parents.items() for parent in above)
        for edge in self._graph.read("edits/handmade_edges"):
            label = "Instance" if edge["type"] == "INSTANCE_OF" else "Category"
            if label not in edge["below"]["labels"] or "Category" not in edge["above"]["labels"]:
                ends = " to ".join(repr(edge[end]["properties"].get("name", "?")) for end in ("below", "above"))
                self.problems.append(
                    f"{edge['type']} from {ends} must lead from a node labelled {label} to a Category."
                )
                continue
            above, below = self._concept(edge["above"]), self._concept(edge["below"])
            if not above or not below:
                continue
            if label == "Category":
                upward.add_nodes_from([above.key, below.key])
                if nx.has_path(upward, above.key, below.key):
                    self.problems.append(f"{below.name!r} under {above.name!r} would make a cycle. Delete that edge.")
                    continue
                upward.add_edge(below.key, above.key)
            self.links.append(Link(below, above, "instance" if label == "Instance" else "subcategory", "accepted"))
            self.edges.append(edge["id"])
            self.done.append(f"put {below.name} into {above.name}")

    def _concept(self, node: Row) -> Concept | None:
        if node["id"] not in self._concepts:
            self._concepts[node["id"]] = self._identify(node)
        return self._concepts[node["id"]]

    def _identify(self, node: Row) -> Concept | None:
        properties = node["properties"]
        if not (name := self._name(properties.get("name", properties.get("key")), "an Instance node")):
            return None
        if "key" in properties:
            return Concept(self._key(properties, name), name)
        found = meant_by(name, list(map(concept_of, find_instances(self._graph.read, name))))
        instance = Concept(*found[0][:2]) if len(found) == 1 else Concept.named(name)
        self._graph.write("edits/take_over", categories=[], instances=[{"id": node["id"], "key": instance.key}])
        self.nodes.append(node["id"])
        return instance

    def _name(self, value: object, owner: str) -> str:
        if isinstance(value, str) and 0 < len(key_of(value)) <= LONGEST_NAME and len(value) <= LONGEST_NAME:
            return " ".join(value.split())
        self.problems.append(f"{owner} needs a `name`: a text of 1 to {LONGEST_NAME:,} characters.")
        return ""

    @staticmethod
    def _key(properties: Row, name: str) -> str:
        key = properties.get("key")
        return key if isinstance(key, str) and key.strip() and len(key) <= LONGEST_NAME else key_of(name)
