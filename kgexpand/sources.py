"""The core's one door to `loaders/`, which lies beside the package in a checkout and inside it once installed."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import loaders
    from loaders import hierarchies
else:
    from kgexpand import loaders
    from kgexpand.loaders import hierarchies

__all__ = ["hierarchies", "loaders"]
