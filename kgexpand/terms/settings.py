"""Every choice that a search for terms takes, with its default."""

from dataclasses import dataclass, fields
from typing import Literal, get_args

from kgexpand.errors import InputError

Method = Literal["default", "co-training", "supervised", "self-training", "transductive"]
Plsi = Literal["all", "domain", "none"]
Kernel = Literal["linear", "polynomial"]


@dataclass(frozen=True)
class TermSettings:
    method: Method = "default"
    category: str = "term"
    encoder: bool = True
    proposals: int | None = None  # None: as many as are accepted, and at least 500
    # The rest belong to the published methods.
    plsi: Plsi = "all"  # which text PLSI is fitted on: domain and background, the domain's alone, or none
    plsi_classes: int = 50
    kernel: Kernel = "linear"  # of `supervised`
    cost: float = 1.0  # the SVMs' C
    rounds: int = 50
    positives: int = 10  # added a round; in co-training each view adds half
    negatives: int = 40  # added a round

    def __post_init__(self) -> None:
        for name, choices in (("method", Method), ("plsi", Plsi), ("kernel", Kernel)):
            if getattr(self, name) not in get_args(choices):
                raise InputError(
                    f"There is no {name} {getattr(self, name)!r}. Choose from {', '.join(get_args(choices))}."
                )
        if not self.category.strip():
            raise InputError("The category has no name. Give --category one, or leave it out.")
        if (
            min(self.rounds, self.positives, self.negatives, self.proposals or 0) < 0
            or self.plsi_classes < 1
            or not 0 < self.cost < 1e6
        ):
            raise InputError(
                "Rounds, additions and proposals cannot be negative, and the cost and PLSI classes must be positive."
            )
        for field in fields(self)[4:]:
            if getattr(self, field.name) != field.default and self.method not in _USED_BY.get(field.name, _PUBLISHED):
                users = " or ".join(_USED_BY.get(field.name, _PUBLISHED))
                raise InputError(
                    f"--{field.name.replace('_', '-')} needs --method {users}. Give that, or leave it out."
                )


_PUBLISHED = get_args(Method)[1:]
_USED_BY = {"kernel": ("supervised",)} | dict.fromkeys(
    ("rounds", "positives", "negatives"), ("co-training", "self-training")
)


@dataclass(frozen=True)
class Searching:
    """Where to ask for more examples and hit counts, and how much. With no address, nothing leaves the machine."""

    wiki: str | None = None
    searxng: str | None = None
    contact: str = ""
    max_requests: int = 1000
    max_megabytes: float = 200
    max_minutes: float = 15

    def __post_init__(self) -> None:
        if not all(0 <= limit < 1e9 for limit in (self.max_requests, self.max_megabytes, self.max_minutes)):
            raise InputError("The limits on requests, megabytes and minutes must be numbers from 0 up.")
