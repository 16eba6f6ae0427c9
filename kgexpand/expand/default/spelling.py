"""What a name's own spelling says."""

import polars as pl
from scipy import sparse

from kgexpand.expand.default.weighting import unit_rows

_PART = r"[\p{Han}\p{Katakana}\p{Hiragana}]|[\w--\p{Han}--\p{Katakana}--\p{Hiragana}]+"
_COLUMNS = 2**22
_TEXT, _LOWER, _JAPANESE = pl.col("text"), pl.col("text").str.to_lowercase(), pl.col("language") == "ja"


def shape() -> pl.Expr:
    """A mark for each character, or for each run of them in scripts where length says little."""
    marked = _TEXT
    classes = {
        r"\p{Lu}": "A",
        r"\p{Ll}+": "a",
        r"\d+": "0",
        r"\p{Han}": "K",
        r"[\p{Katakana}ー]+": "T",
        r"\p{Hiragana}+": "H",
    }
    for pattern, mark in classes.items():
        marked = marked.str.replace_all(pattern, mark)
    return marked


def _by_language(japanese: pl.Expr | float, english: pl.Expr | float) -> pl.Expr:
    return pl.when(_JAPANESE).then(japanese).otherwise(english)


def head() -> pl.Expr:
    """The word that says what kind of thing a name is: its last, or in English the one before a preposition."""
    return _LOWER.str.extract(r"(\S+) (?:of|for|in|on|at|de) ").fill_null(pl.col("last").str.to_lowercase())


def spelling_view(names: pl.DataFrame) -> sparse.csr_array:
    """Unit rows over heads, first words, endings, shapes, tags and parts. Columns are Polars' hashes."""
    several = pl.col("length") > 1
    features: list[tuple[pl.Expr, pl.Expr | float]] = [
        # Where a dictionary cuts a Japanese name is partly chance, so its tokens count for less than its characters.
        (head(), _by_language(0.6, 1.0)),
        (pl.col("last").str.to_lowercase(), _by_language(0.0, 0.7)),
        (pl.when(several).then(pl.col("first").str.to_lowercase()), 0.7),
        (shape(), 0.6),
        (pl.col("tags"), _by_language(0.4, 0.6)),
        (pl.col("tags") % 256, _by_language(0.3, 0.5)),
        ((pl.col("proper") * 2.99).floor(), 0.5),
        (several, _by_language(0.0, 0.4)),
        (_by_language(_LOWER.str.tail(1), _LOWER.str.tail(2)), _by_language(1.0, 0.3)),
        (_by_language(_LOWER.str.tail(2), _LOWER.str.tail(3)), _by_language(0.7, 0.4)),
        (_by_language(_LOWER.str.head(1), _LOWER.str.tail(5)), 0.4),
    ]
    table = names.lazy().with_row_index("row")
    cells = [table.select("row", value=value, weight=pl.lit(1.0) * weight) for value, weight in features]
    parts = table.select(
        "row",
        value=_LOWER.str.extract_all(_PART),
    )
    cells.append(parts.with_columns(weight=0.8 / pl.col("value").list.len().sqrt()).explode("value"))
    hashed = [
        cell.drop_nulls().select(
            pl.col("row").cast(pl.Int32),
            column=(pl.col("value").hash(seed) % _COLUMNS).cast(pl.Int32),
            weight=pl.col("weight").cast(pl.Float32),
        )
        for seed, cell in enumerate(cells)
    ]
    rows, columns, weights = (each.to_numpy() for each in pl.concat(hashed).collect())
    return unit_rows(sparse.csr_array((weights, (rows, columns)), (len(names), _COLUMNS)))
