"""The source of a Sudachi user dictionary: each name is one word, and an alias is normalised to its name."""

import csv
import unicodedata
import warnings
from pathlib import Path

from kgexpand.export import ExportOptions
from kgexpand.export.names import spellings
from kgexpand.taxonomy.entries import MEMBERS, Entry, Taxonomy

EXTENSIONS = (".sudachi.csv",)
OPTIONS = ()
STATUSES = MEMBERS

LONGEST_WORD = 255
# The connection ids that Sudachi's manual advises, with their parts of speech.
_PROPER = (4786, ("名詞", "固有名詞", "一般", "*", "*", "*"))
_COMMON = (5146, ("名詞", "普通名詞", "一般", "*", "*", "*"))
_COST = 7000  # the middle of the range that the manual advises: less cuts into longer words


def write(taxonomy: Taxonomy, path: Path, options: ExportOptions) -> int:
    from sudachipy import Dictionary

    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        tokenizer = Dictionary().create()  # the name that SudachiPy 0.6 shares with 0.7
    owners: dict[str, tuple[str, Entry]] = {}
    for text, entry in spellings(taxonomy):
        # Sudachi looks words up in text that it has normalised in this way.
        headword = unicodedata.normalize("NFKC", text.lower()).lower()
        if max(len(headword), len(entry.instance)) <= LONGEST_WORD:
            owners.setdefault(headword, (text, entry))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        for headword, (text, entry) in sorted(owners.items()):
            words = [
                (word.part_of_speech(), "" if word.is_oov() else word.reading_form())
                for word in tokenizer.tokenize(text)
            ]
            id, part_of_speech = _PROPER if any(tags[1] == "固有名詞" for tags, _ in words) else _COMMON
            reading = ""  # that of a compound cannot be told from its parts
            if len(words) == 1 and words[0][0][0] == "名詞":
                part_of_speech, reading = words[0]
            row = (headword, id, id, _COST, text, *part_of_speech, reading, entry.instance, *"*****")
            writer.writerow(str(cell).replace("\\", "\\u005c") for cell in row)
    return len({(entry.category_key, entry.instance_key) for _, entry in owners.values()})
