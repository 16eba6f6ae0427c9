import pytest
from taxonomy_kit import PLACES, learn, member

from kgexpand.model import Concept


@pytest.fixture
def grown(workspace):
    """Seeds (run 1) and an expansion (run 2)."""
    workspace.load_links(PLACES, "places")
    learn(
        workspace,
        member(Concept("peru", "Peru", ("Perú", "Lima")), "country", "accepted", 0.9),
        member("Utah", "country", "accepted", 0.8),
        member("Nippon", "country", "accepted", 0.7),
        member("Chad", "country", "proposed", 0.4),
        member("007", "country", "proposed", 0.1),
        patterns=[("king of X", "country"), ("in X", "country")],
    )
    return workspace
