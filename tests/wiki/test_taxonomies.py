"""Sources that are taxonomies already: Wikidata, SPARQL results, SKOS, DBpedia and tables of links."""

import json

import pytest
import rdflib
from wiki_dumps import Built

from kgexpand.errors import InputError
from kgexpand.sources import hierarchies

WD = "http://www.wikidata.org/entity/"
SKOS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:body skos:prefLabel "body"@en, "天体"@ja ; skos:narrower :planet .
:planet skos:prefLabel "planet"@en, "惑星"@ja .
:metal skos:prefLabel "metal"@en-GB .
:m1 skos:prefLabel "Mercury"@en, "水星"@ja, "Merkur"@de ; skos:altLabel "Hermes"@en ; skos:broader :planet .
:m2 skos:prefLabel "Mercury"@en ; skos:broader :metal .
"""


@pytest.fixture
def built(tmp_path):
    def build(text, name="source", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return Built(tmp_path / name, **options)

    return build


@pytest.mark.parametrize("form", ["turtle", "nt", "xml", "pretty-xml"])
def test_skos_leaves_seed_their_broader_concept(built, form):
    text = rdflib.Graph().parse(data=SKOS).serialize(format=form)
    result = built(text)
    assert result.subcategories == {("planet", "body")}
    assert result.members == {("Mercury", "planet"), ("Mercury", "metal")}
    assert set(result.concepts["http://example.org/m1"].aliases) == {"水星", "Hermes"}
    assert built(text, language="ja", roots=("天体",)).members == {("水星", "惑星")}
    with pytest.raises(InputError, match=r"source: .*cut short"):
        built(text[: text.rindex("Mercury")])


def statement(target, rank="normal"):
    value = {"datavalue": {"value": {"id": target}}} if target else {}
    return {"rank": rank, "mainsnak": {"snaktype": "value" if target else "somevalue"} | value}


def entity(id, labels, aliases=(), **claims):
    labels = {code: {"language": code, "value": value} for code, value in labels.items()}
    aliases = {"mul": [{"value": alias} for alias in aliases]} if aliases else []
    return json.dumps({"type": "item", "id": id, "labels": labels, "aliases": aliases, "claims": claims or []})


WIKIDATA = "[\n{}\n]\n".format(
    ",\n".join(
        [
            entity("Q1", {"en": "city", "ja": "都市"}, P279=[statement("Q2")]),
            entity("Q2", {"en": "settlement"}),
            entity("Q3", {"mul": "Lima"}, ["Ciudad de los Reyes"], P31=[statement("Q1"), statement(None)]),
            entity("Q4", {"en": "Edo", "ja": "江戸"}, P31=[statement("Q1", "preferred"), statement("Q2")]),
            entity("Q5", {"en": "Atlantis"}, P31=[statement("Q1", "deprecated")]),
            entity("Q6", {"en": "Category:Cities"}, P31=[statement("Q4167836")]),
        ]
    )
)


def test_wikidata(built):
    result = built(WIKIDATA)
    assert (result.members, result.subcategories) == ({("Lima", "city"), ("Edo", "city")}, {("city", "settlement")})
    assert result.concepts[f"{WD}Q3"].aliases == ("Ciudad de los Reyes",)
    assert built(WIKIDATA, language="ja", roots=("Q1",)).members == {("Lima", "都市"), ("江戸", "都市")}
    for end in (WIKIDATA.rindex("]"), WIKIDATA.index("Atlantis")):
        with pytest.raises(InputError, match=r"source.*cut short"):
            built(WIKIDATA[:end])


@pytest.mark.parametrize("form", ["json", "xml", "csv"])
def test_sparql_results(built, form):
    query = f"""SELECT ?item ?itemLabel ?class ?classLabel {{ VALUES (?item ?itemLabel ?class ?classLabel) {{
        (<{WD}Q3> "Lima"@en <{WD}Q1> "city"@en) (<{WD}Q9> "Q9" <{WD}Q1> "city"@en) (<{WD}Q7> "Ur" UNDEF UNDEF) }} }}"""
    result = built(rdflib.Graph().query(query).serialize(format=form).decode())
    assert result.members == {("Lima", "city"), ("Q9", "city")}
    assert f"{WD}Q3" in result.concepts


def test_a_lone_column_of_items_needs_a_category(built):
    text = f'?town\t?townLabel\n<{WD}Q3>\t"Lima"@en\n'
    assert built(text, roots=("city",)).members == {("Lima", "city")}
    with pytest.raises(InputError, match="name their category with --root"):
        built(text)


def test_dbpedia_is_judged_as_a_wiki(built):
    def triple(child, predicate, parent):
        return (
            f"<http://dbpedia.org/resource/{child}> <{predicate}> <http://dbpedia.org/resource/Category:{parent}> .\n"
        )

    broader, subject = "http://www.w3.org/2004/02/skos/core#broader", "http://purl.org/dc/terms/subject"
    text = "# started 2018\n" + triple("Category:Rock_bands", broader, "Bands")
    text += triple("Category:Rock_bands", broader, "Rock_music") + triple("AC/DC", subject, "Rock_bands")
    text += triple("Mot%C3%B6rhead_(band)", subject, "Rock_bands")
    result = built(text + "# completed 2018\n")
    assert result.subcategories == {("Rock bands", "Bands")}
    assert result.members == {("AC/DC", "Rock bands"), ("Motörhead", "Rock bands")}
    with pytest.raises(InputError, match="cut short"):
        built(text)


@pytest.mark.parametrize("separator", ["\t", " "])
def test_the_hyponymy_tools_output(built, separator):
    rows = [
        ("祭り", "BAY_SIDE_JAZZ", "0.8"),
        ("祭り", "祇園 祭", "1.2e0"),
        ("祭り", "概要", "-0.4"),
        ("行事", "祭り", "1"),
    ]
    result = built("".join(separator.join(row) + "\n" for row in rows))
    assert result.members == {("BAY SIDE JAZZ", "祭り"), ("祇園 祭", "祭り")}
    assert result.subcategories == {("祭り", "行事")}
    assert result.reasons["概要", "祭り"] == "the source's own score is against it"
    with pytest.raises(InputError, match="line 5: not a hypernym, a hyponym and a score"):
        built("".join(separator.join(row) + "\n" for row in [*rows, ("祭り", "葵")]))


@pytest.mark.parametrize("header", ["hyponym,hypernym", "Narrower term;Broader term", "下位語\t上位語", "child,parent"])
def test_tables_of_links_are_kept_as_given_less_cycles(built, header):
    separator = next(mark for mark in ",;\t" if mark in header)
    rows = ["oak,tree", "tree,plant", "plant,life", "life,tree", "oak,tree"]
    result = built("\n".join([header, *(row.replace(",", separator) for row in rows)]), roots=("life",))
    assert (result.members, result.subcategories) == ({("oak", "tree")}, {("tree", "plant"), ("plant", "life")})
    assert result.reasons["life", "tree"] == "it would close a cycle"


def test_without_a_header_the_column_that_repeats_holds_the_hypernyms(built):
    result = built("".join(f"kind {number % 4}\tthing {number}\n" for number in range(60)))
    assert ("thing 5", "kind 1") in result.members
    assert "column 1" in result.summary.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "category,instance\nriver,Ob\n",
        "parent,category,instance\nplace,river,Ob\n",
        "parent,category\nplace,river\n",
        "lake,river\n" + "".join(f"{f'lake {n}' * (n < 9)},river {n}\n" for n in range(80)),
        "river: [Ob, Nile]\n",
    ],
)
def test_seeds_are_not_taken_for_a_hierarchy(tmp_path, text):
    (tmp_path / "seeds").write_text(text)
    assert hierarchies.recognise(tmp_path / "seeds") is None
