"""The default method's constants. `benchmarks/ablation.py` switches each part off in turn."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Recipe:
    # The weight of each view in the kernel of the main model, and in that of the model that tells siblings apart.
    views: dict[str, float] = field(
        default_factory=lambda: {
            "patterns": 1.0,
            "usage": 1.0,
            "topic": 0.5,
            "spelling": 1.0,
            "listed": 0.3,
            "affixes": 0.2,
            "definitions": 0.2,
            "encoder": 0.5,
        }
    )
    sibling_views: dict[str, float] = field(
        default_factory=lambda: {
            "topic": 2.0,
            "encoder": 2.0,
            "documents": 0.5,
            "words": 0.5,
            "listed": 0.5,
            "spelling": 0.5,
            "usage": 0.5,
        }
    )
    sibling_share: float = 0.5  # of a score, the part that is the family's, split by the siblings' model
    category_name: float = 0.3  # the weight of a name's likeness to the category's own name
    parent_patterns: float = 0.05  # the most that the parent's patterns raise a score, as a share of it

    seed_weight: float = 3.0
    background_weight: float = 0.3
    background_size: int = 1500
    first_growth: int = 5  # members learned from after one iteration; the step doubles with each further one
    least_member_score: float = 0.35
    most_training_rows: int = 4000

    boundaries: bool = True
    class_words: bool = True
    rivals: bool = True
    aliases: bool = True
    outliers: bool = True
