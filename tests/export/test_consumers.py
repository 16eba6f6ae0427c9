"""Each format, read by the program that it is for."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import rdflib
from export_kit import AWKWARD, awkward_taxonomy, entry, taxonomy_of, written
from python_calamine import CalamineWorkbook
from rdflib.namespace import RDF, SKOS

from kgexpand.errors import InputError
from kgexpand.model import Concept
from kgexpand.progress import Progress
from kgexpand.server.distribution import Distribution
from kgexpand.taxonomy.entries import Evidence, Quotation

QUOTED = Evidence(sentences=(Quotation("They left the U.S. <today>.", "a&b.txt", "U.S."),))
PLACES = taxonomy_of(
    {"place": [], "country": ["place"], "state": ["place"]},
    [
        entry("France", "country"),
        entry("Georgia", "country", "accepted", 0.9),
        entry("United States", "country", "accepted", 0.8, ["USA", "U.S."], evidence=QUOTED),
        entry("Georgia", "state"),
        entry("New Mexico", "state", "accepted", 0.7),
    ],
)
TEMPLES = taxonomy_of(
    {"寺": [], "用語": []},
    [
        entry("六波羅蜜寺別院", "寺", aliases=["六波羅さん"]),
        entry("京都", "寺"),
        entry("ＮＴＴ西日本研修所", "寺"),
        entry("糖鎖修飾酵素", "用語"),
    ],
)


@pytest.mark.parametrize("ending", [".ttl", ".nt", ".rdf"])
def test_rdflib_reads_skos_that_meets_the_standards_integrity_conditions(tmp_path, ending):
    graph = rdflib.Graph().parse(
        written(awkward_taxonomy(), tmp_path / f"out{ending}", base_uri="https://example.org/t")
    )
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    (scheme,) = graph.subjects(RDF.type, SKOS.ConceptScheme)
    assert len(concepts) == 2 * len(AWKWARD) + 1
    assert scheme not in concepts
    for each in concepts:
        (label,) = graph.objects(each, SKOS.prefLabel)
        assert label.language == "en"
        assert label not in set(graph.objects(each, SKOS.altLabel))
        assert each.startswith("https://example.org/t/")
        assert graph.value(each, SKOS.inScheme) == scheme

    def name(node):
        return str(graph.value(node, SKOS.prefLabel))

    links = set(graph.subject_objects(SKOS.broader))
    assert links == {(below, above) for above, below in graph.subject_objects(SKOS.narrower)}
    assert {(name(a), name(b)) for a, b in links} == {(each, up) for each in AWKWARD for up in (each, "all")}
    assert {str(each) for each in graph.objects(None, SKOS.altLabel)} == {f"{each} too" for each in AWKWARD}
    assert [name(top) for top in graph.objects(scheme, SKOS.hasTopConcept)] == ["all"]


def test_skos_keeps_source_uris_and_gives_each_new_key_its_own(tmp_path):
    temple = Concept("http://example.org/id/寺", "寺")
    invalid = Concept('http://dbpedia.org/resource/"A"_b', "A b")
    names = ["a b", "a_b", "a%20b", "..", "金閣寺", "銀閣寺", "清水寺"]
    taxonomy = taxonomy_of({temple: []}, [entry(each, temple) for each in (invalid, *names)])
    graph = rdflib.Graph().parse(written(taxonomy, tmp_path / "out.ttl"))
    assert {str(each) for each in graph.subjects(SKOS.broader, rdflib.URIRef(temple.key))} == {
        "http://dbpedia.org/resource/%22A%22_b",
        *(f"urn:kgexpand:instance/{end}" for end in ("a_b", "a%5Fb", "a%2520b", "%2E%2E", *names[4:])),
    }
    assert {label.language for label in graph.objects(None, SKOS.prefLabel)} == {"ja"}


@pytest.mark.parametrize(("option", "value"), [("base_uri", "my terms"), ("base_uri", "a.org/"), ("language", "e n")])
def test_a_bad_base_or_language_is_refused(tmp_path, option, value):
    with pytest.raises(InputError, match=option.replace("_", "-")):
        written(PLACES, tmp_path / "out.ttl", **{option: value})


@pytest.mark.filterwarnings("ignore:.W012")
def test_spacy_finds_the_names_in_english_and_japanese(tmp_path):
    import spacy

    def entities(language, taxonomy, *texts):
        nlp = spacy.blank(language)
        nlp.add_pipe("entity_ruler", config={"validate": True}).from_disk(written(taxonomy, tmp_path / "out.jsonl"))
        return [(each.text, each.label_, each.ent_id_) for text in texts for each in nlp(text).ents]

    assert entities("en", PLACES, "From New Mexico to Georgia, the U.S. is wide.") == [
        ("New Mexico", "state", "new mexico"),
        ("Georgia", "state", "georgia"),  # stated there, and only learned as a country
        ("U.S.", "country", "united states"),
    ]
    assert entities("ja", TEMPLES, "昨日は六波羅蜜寺別院へ行った。") == [("六波羅蜜寺別院", "寺", "六波羅蜜寺別院")]
    assert [found[:2] for found in entities("en", awkward_taxonomy(), *AWKWARD)] == [(each, each) for each in AWKWARD]


def sudachi_with(source):
    import sudachidict_core
    import sudachipy

    system, built = Path(sudachidict_core.__file__).parent / "resources" / "system.dic", source.with_suffix(".dic")
    sudachipy.sudachipy.build_user_dic(system=system, lex=[source], output=built, description="")
    return sudachipy.Dictionary(sudachipy.Config(user=[str(built)])).create()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_sudachi_builds_the_dictionary_and_keeps_each_name_whole(tmp_path):
    both = taxonomy_of({"寺": [], "用語": []}, TEMPLES.entries + [entry(name, "寺") for name in [*AWKWARD, "長" * 300]])
    tokenize = sudachi_with(written(both, tmp_path / "user.sudachi.csv")).tokenize
    words = {word.surface(): word for word in tokenize("京都の六波羅さんとNTT西日本研修所で糖鎖修飾酵素を学ぶ")}
    assert list(words) == ["京都", "の", "六波羅さん", "と", "NTT西日本研修所", "で", "糖鎖修飾酵素", "を", "学ぶ"]
    assert words["六波羅さん"].normalized_form() == "六波羅蜜寺別院"
    assert words["糖鎖修飾酵素"].part_of_speech()[1] == "普通名詞"
    assert (words["京都"].part_of_speech()[2], words["京都"].reading_form()) == ("地名", "キョウト")
    for name in ("Washington, D.C.", 'say "no" & <b>', "back\\slash \\u0041", "𠮷野家"):
        assert [word.normalized_form() for word in tokenize(name)] == [name]


def lucene(file, tokenizer, *texts):
    Distribution().fetch(Progress())
    script = Path(__file__).with_name("lucene_synonyms.py")
    ended = subprocess.run([sys.executable, script, file, tokenizer, *texts], capture_output=True, text=True)
    assert not ended.returncode, ended.stderr
    return {text: set(tokens) for text, tokens in json.loads(ended.stdout).items()}


def test_lucene_reads_each_name_as_one_synonym(tmp_path):
    found = lucene(written(awkward_taxonomy(), tmp_path / "synonyms.txt"), "core.Keyword", *AWKWARD)
    assert found == {name: {name, f"{name} too"} for name in AWKWARD}


def test_lucene_leads_from_a_name_to_its_categories_and_not_back(tmp_path):
    taxonomy = taxonomy_of({"place": [], "country": ["place"]}, [*PLACES.entries[:3], entry("+++", "country")])
    file = written(taxonomy, tmp_path / "synonyms.txt", broader=True)
    assert lucene(file, "standard.Standard", "USA", "France", "country", "place") == {
        "USA": {"United", "States", "USA", "U.S", "country", "place"},
        "France": {"France", "country", "place"},
        "country": {"country", "place"},
        "place": {"place"},
    }


def test_the_translate_toolkit_reads_tbx(tmp_path):
    from translate.storage.tbx import tbxfile

    def units(taxonomy):
        return tbxfile.parsefile(str(written(taxonomy, tmp_path / "out.tbx"))).units

    def terms(taxonomy):
        return [[term.text for term in unit.get_source_terms()] for unit in units(taxonomy)]

    assert terms(PLACES) == [["France"], ["Georgia"], ["United States", "USA", "U.S."], ["New Mexico"]]
    _, georgia, states, _ = (unit.xmlelement for unit in units(PLACES))
    assert georgia.xpath("descrip[@type='subjectField']/text()") == ["country", "state"]
    assert states.xpath(".//descrip[@type='context']/text()") == ["They left the U.S. <today>."]
    assert terms(awkward_taxonomy()) == [[name, f"{name} too"] for name in AWKWARD]
    assert terms(taxonomy_of({"a": []}, [entry("bell\a", "a")])) == [["bell\ufffd"]]
    assert units(TEMPLES)[0].xmlelement.xpath("langSet/@xml:lang") == ["ja"]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_workbook_holds_names_as_text(tmp_path):
    header, *rows = (
        CalamineWorkbook.from_path(written(awkward_taxonomy(), tmp_path / "out.xlsx")).get_sheet_by_index(0).to_python()
    )
    names = [row[header.index("instance")] for row in rows]
    assert names == [f"'{name}" if name == "'=quoted" else name for name in AWKWARD]
