"""Breaking the cycles of a category graph."""

from collections.abc import Collection, Mapping

import networkx as nx

Pair = tuple[str, str]  # child, parent


def cycle_closers(scores: Mapping[Pair, float], roots: Collection[str] = ()) -> set[Pair]:
    """Links whose removal leaves no cycle, none of which could be put back without closing one.

    Within each knot the categories are ordered by their distance from the top. Links that lead down that order are
    safe. The others are then put back, best first, unless they close a cycle.
    """
    graph = nx.DiGraph((parent, child) for child, parent in sorted(scores) if child != parent)
    closers = {(child, parent) for child, parent in scores if child == parent}
    knots = [knot for knot in nx.strongly_connected_components(graph) if len(knot) > 1]
    if not knots:
        return closers
    tops = [key for key in roots if key in graph] or [key for key, above in graph.in_degree() if not above]
    depths = {key: depth for depth, layer in enumerate(nx.bfs_layers(graph, tops)) for key in layer}
    for knot in knots:
        # Where nothing leads into a knot, the category with most under it is taken as its top.
        order = {key: (depths.get(key, len(graph)), -graph.out_degree(key), key) for key in knot}
        links = [(parent, child) for parent in knot for child in graph[parent] if child in knot]
        safe = nx.DiGraph((parent, child) for parent, child in links if order[parent] < order[child])
        safe.add_nodes_from(knot)
        upward = ((-scores[child, parent], parent, child) for parent, child in links if order[parent] > order[child])
        for _, parent, child in sorted(upward):
            if nx.has_path(safe, child, parent):
                closers.add((child, parent))
            else:
                safe.add_edge(parent, child)
    return closers
