"""Every parameter of an expansion, in one place."""

from dataclasses import dataclass
from typing import Literal, get_args

from kgexpand.errors import InputError

MethodName = Literal["default", "cpl", "cpl-parent"]


@dataclass(frozen=True)
class Settings:
    method: MethodName = "default"
    iterations: int = 5
    categories: tuple[str, ...] = ()  # grow only these, and what is under them
    seeds_per_category: int | None = None  # None: all for the published methods, and up to 50 for the default
    continues: bool = False  # start from the last run's entries too
    proposals: int = 200  # listed after each category's accepted entries

    # The default method
    precision: float = 0.9  # the share of right answers to aim at among those accepted
    encoder: bool = True
    random_state: int = 0

    # The published methods, with the papers' values
    margin: float = 3.0  # how many times as frequent with one category as with any other
    min_support: int = 2  # distinct instances for a pattern, and distinct patterns for an instance
    top_instances: int = 100
    top_patterns: int = 10
    min_frequency: int = 3
    min_siblings: int = 2  # that a parent's pattern must meet
    parent_cover: float = 0.9  # the share of the siblings' seeds that a parent's patterns must exceed

    def __post_init__(self) -> None:
        if self.method not in get_args(MethodName):
            raise InputError(f"There is no method {self.method!r}. Use {', '.join(get_args(MethodName))}.")
        for name in ("precision", "parent_cover"):
            if not 0 < getattr(self, name) < 1:
                raise InputError(f"{name} is a share between 0 and 1, such as 0.9, not {getattr(self, name)}.")
        if not self.margin > 1:
            raise InputError(
                f"margin must be above 1, or two categories could keep one candidate; it is {self.margin}."
            )
        counts = ("iterations", "seeds_per_category", "min_support", "top_instances", "top_patterns", "min_siblings")
        for name in counts:
            if getattr(self, name) is not None and getattr(self, name) < 1:
                raise InputError(f"{name} must be 1 or more, not {getattr(self, name)}.")
