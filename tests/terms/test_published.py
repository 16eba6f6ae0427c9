"""Co-training, its baselines and their features."""

import numpy as np
import pytest
from scipy import sparse
from term_kit import LABELS, PARTS, THINGS, accepted, documents

from kgexpand import InputError
from kgexpand.sources import loaders
from kgexpand.terms.published.external import plsi
from kgexpand.terms.published.internal import make_up
from kgexpand.terms.published.methods import Dictionary
from kgexpand.terms.published.svm import quadratic
from kgexpand.text.tags import Tag


@pytest.mark.parametrize(
    "options",
    [
        {"method": "co-training", "rounds": 2, "positives": 4, "negatives": 2},
        {"method": "self-training", "rounds": 2, "positives": 4, "negatives": 2, "plsi": "domain"},
        {"method": "supervised", "kernel": "polynomial", "plsi": "none"},
        {"method": "transductive"},
    ],
    ids=lambda options: options["method"],
)
def test_each_method_finds_the_parts(workspace, tmp_path, options):
    thesaurus = tmp_path / "classes.tsv"
    thesaurus.write_text("word\tcode\ninspect\twork/check\nreplace\twork/mend\n")
    # The published candidates are runs of nouns, which leaves the adjectives out.
    labels = {name.split()[-1] if name in THINGS else name: label for name, label in LABELS.items()}
    given = {"thesaurus": thesaurus} if options["method"] == "supervised" else {}
    workspace.terms(texts=documents(), labels=labels, **options, **given)
    names = accepted(workspace)
    # The transductive SVM accepts only the labels' own share of terms.
    assert len(names & set(PARTS)) >= (5 if options["method"] == "transductive" else 18)
    assert not names & {thing.split()[-1] for thing in THINGS}
    rounds = [entry.iteration for entry in workspace.entries("term") if entry.iteration]
    assert sorted(rounds) == ([1] * 4 + [2] * 4 if "rounds" in options else [])


def test_a_round_adds_the_surest_of_the_unknown():
    dictionary = Dictionary(range(6), np.array([0]), np.array([1]), 1.0)
    confidence = np.array([9, -9, 3, -2, 1, 0.0])
    dictionary.add_surest(confidence, 1, 2, round=1)
    dictionary.add_surest(confidence, -1, 1, round=2)
    assert dictionary.sign.tolist() == [1, -1, 1, -1, 1, 0] and dictionary.round.tolist() == [0, 0, 1, 2, 1, 0]


def test_written_out_pairs_give_the_polynomial_kernel():
    rows = sparse.random_array((20, 30), density=0.2, format="csr", dtype=np.float32, rng=0)
    pairs = quadratic(rows)
    assert np.allclose((pairs @ pairs.T).toarray(), ((rows @ rows.T).toarray() + 1) ** 2, atol=1e-4)


def test_plsi_finds_the_classes_of_terms():
    shares = plsi(sparse.csr_array(np.array([[8, 4, 0, 0], [2, 1, 0, 0], [0, 0, 3, 3], [4, 2, 3, 3.0]])), 2)
    first = shares[0].argmax()
    assert np.allclose(shares[:, first], [1, 1, 0, 0.5], atol=0.02) and np.allclose(shares.sum(axis=1), 1)


def test_the_internal_features_of_a_product_name():
    features = set(make_up(["ルナ", "-", "12", "号"], [Tag.PROPER, Tag.JOINER, Tag.NUMBER, Tag.SUFFIX]))
    assert features >= {
        *("word[0]=ルナ", "word[-1]=号", "tag[2]=NUMBER", "script[0]=ア", "entity=other", "symbol=-", "symbols=-"),
        *("shape=ア ア - 0 0 漢", "short shape=ア - 0 漢", "tags=PROPER JOINER NUMBER SUFFIX"),
    }


def test_thesauri(tmp_path):
    path = tmp_path / "words.tsv"
    path.write_text("word\tcode\n会社\t1.2640\n会社\t1.263\nRobin\tanimal/bird\n", encoding="utf-8")
    assert loaders.read_thesaurus(path) == {
        "会社": ["1", "1.2", "1.26", "1.2640", "1.2630"],
        "robin": ["animal", "animal/bird"],
    }
    row = "1,1,A,体,主体,社会,社寺・学校,1.2630,01,01,01,{0},{0},がっこう,うこっが\r\n"
    (path := tmp_path / "bunruidb.txt").write_bytes((row.format("学校") + row.format("大学")).encode("cp932"))
    assert loaders.read_thesaurus(path) == dict.fromkeys(["学校", "大学"], ["1", "1.2", "1.26", "1.2630"])  # noqa: RUF024
    path.write_text("one\ntwo\n")
    with pytest.raises(InputError, match="holds no thesaurus"):
        loaders.read_thesaurus(path)
