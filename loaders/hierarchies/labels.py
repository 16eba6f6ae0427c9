"""Which of the labels in a multilingual source become names and aliases."""

ANY_LANGUAGE = ("mul", "")  # Wikidata's default labels, and those with no language tag
UNWANTED = 50  # the rank of a label in some other language, which is a name only where there is no better
ALIAS = 100  # and up: never a name


def label_ranks(language: str | None) -> dict[str, int]:
    """Ranks by language code. With no language given, English names things and Japanese adds aliases."""
    order = (language, *ANY_LANGUAGE, "en") if language else ("en", *ANY_LANGUAGE, "ja")
    return {code: rank for rank, code in enumerate(dict.fromkeys(order))}
