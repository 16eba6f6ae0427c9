"""What speaks against a name although it is used like a member: doubtful boundaries, and words for the class."""

import numpy as np
import polars as pl

from kgexpand.expand.default.spelling import head
from kgexpand.text.arrays import Floats, Ints
from kgexpand.text.tags import Tag
from kgexpand.text.variants import variant_key

_FIRST_TAG = pl.col("tags") // 2**24
_POINTING = r"^(同|各|両|他|当|本|某|諸|全|別|該)$"
_MEMBERS_LOOKED_AT = 40


def wholeness(names: pl.DataFrame) -> Floats:
    """From 0 to 1: how sure its spans were, how freely it stands outside longer names, and how often it was seen."""
    alone = pl.col("alone")
    sure = (alone / pl.col("proposed") + 0.2).clip(0, 1)
    free = (3 * (alone + 0.5) / pl.col("frequency")).clip(0, 1).sqrt()
    return names.select(sure * free * alone / (alone + 0.5)).to_series().to_numpy().astype(np.float32)


def describes(names: pl.DataFrame) -> Floats:
    """1 for a phrase that points at a member or describes some (同県警, "small islands"), and 0 for a name."""
    pointing = pl.col("first").str.contains(_POINTING)
    adjective = (_FIRST_TAG == Tag.ADJECTIVE) & pl.col("first").str.contains(r"^\p{Ll}")
    return names.select((pointing | adjective) & (pl.col("length") > 1)).to_series().to_numpy().astype(np.float32)


def misfit(names: pl.DataFrame, seeds: list[Ints], classes: Ints) -> Floats:
    """From 0 to 1, per name: how far it is a common noun, where the seeds of its class are proper names."""
    proper = names["proper"].to_numpy()
    expected = np.array([proper[places].mean() for places in seeds])
    return np.clip(2 * expected[classes] - 1, 0, 1) * (1 - proper)


def class_word(names: pl.DataFrame, labels: list[str], classes: Ints, ranks: Ints) -> Floats:
    """From 0 to 1, per name: how surely it is a word for its class, as its name or as the head of many members."""
    table = names.select(key=variant_key(pl.col("text")), head=variant_key(head()), length="length")
    table = table.with_columns(group=classes, rank=ranks)
    top = table.filter(pl.col("rank") < _MEMBERS_LOOKED_AT).with_columns(size=pl.len().over("group"))
    heads = top.filter(pl.col("length") > 1).group_by("group", key="head").agg(share=pl.len() / (pl.first("size") + 5))
    own = pl.DataFrame({"group": np.arange(len(labels)), "key": labels, "share": 1.0})
    own = own.with_columns(key=variant_key(pl.col("key")))
    words = pl.concat([heads, own]).group_by("group", "key").agg(pl.max("share"))
    shares = table.join(words, on=["group", "key"], how="left", maintain_order="left")["share"]
    return np.clip(shares.fill_null(0).to_numpy() / 0.25, 0, 1)
