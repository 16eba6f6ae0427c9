"""The default method: describe every candidate, then let one classifier learn from the labels."""

import numpy as np

from kgexpand.progress import Progress
from kgexpand.terms import vectors, words
from kgexpand.terms.candidates import Candidates
from kgexpand.terms.classifier import TermClassifier
from kgexpand.terms.features import describe
from kgexpand.terms.known import Known
from kgexpand.terms.material import Material
from kgexpand.terms.results import Ranking
from kgexpand.text.arrays import Floats, Ints

WORD_DIMENSIONS = 48
LIKENESSES = 3


def make_classifier(
    material: Material, candidates: Candidates, hits: Floats | None, encoder: bool, progress: Progress
) -> TermClassifier:
    text, tokens = material.text, material.text.tokens
    if encoder:
        encoded = vectors.encode(text, candidates, material.cache, progress)
        by_token = encoded.vectors, encoded.rows
    else:
        company = words.company(tokens, material.background_tokens, WORD_DIMENSIONS)
        by_token = np.hstack([company, words.spelling(tokens, WORD_DIMENSIONS)]), tokens.word
    with progress.task("Measuring the candidates"):
        return TermClassifier(describe(text, candidates, *by_token, hits), encoder)


def rank(classifier: TermClassifier, candidates: Candidates, known: Known) -> Ranking:
    def reasons(numbers: Ints) -> list[str]:
        if not len(known.yes):
            return ["judged by its make-up and frequencies, as no term was given"] * len(numbers)
        names = candidates.names.to_list()
        nearest = classifier.most_alike(numbers, known.yes, LIKENESSES).tolist()
        return [f"of the given terms, most like {', '.join(names[each] for each in row)}" for row in nearest]

    return Ranking(classifier.scores(known.examples), reasons, acronyms=classifier.features.acronyms)
