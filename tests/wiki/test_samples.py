"""Real samples, counted again by other parsers. They are not part of the project, so these tests skip without them."""

import bz2
import csv
import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest
import rdflib
from wiki_dumps import Built

from kgexpand.errors import InputError
from kgexpand.loaders.hierarchies.mediawiki_sql import READINGS, read_header, read_rows
from kgexpand.sources import hierarchies

SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "formats" / "wikipedia"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the Wikipedia samples are not in ../shared")


def samples(*patterns):
    return pytest.mark.parametrize(
        "path", [path for each in patterns for path in sorted(SAMPLES.glob(each))], ids=lambda path: path.name
    )


def content(path):
    return {".bz2": bz2.decompress, ".gz": gzip.decompress}.get(path.suffix, bytes)(path.read_bytes())


def stated(built):
    """Every link, whether it was kept or not, by key."""
    return {(link.hyponym.key, link.hypernym.key) for link in built.links if link.hypernym}


@samples("xml/*.xml*")
def test_xml_pages_are_those_of_an_xml_parser(path):
    data = content(path)
    root = ElementTree.fromstring(data if b"</mediawiki>" in data[-100:] else data + b"</mediawiki>")
    expected = [
        (page.findtext("{*}title"), page.findall("{*}revision")[-1].findtext("{*}text"))
        for page in root.iterfind("{*}page")
        if page.findall("{*}revision")[-1].findtext("{*}model", "wikitext") == "wikitext"
    ]
    pages = [page for page in hierarchies.recognise(path).pages().pages() if page.escaped]
    expected = [(title, text) for title, text in expected if text]
    assert [page.text.replace("\r\n", "\n") for page in pages] == [text for _, text in expected]
    assert all(title.endswith(page.title) for page, (title, _) in zip(pages, expected, strict=True))


@samples("xml/enwiki*", "xml/jawiki*", "xml/ltgwiki*")
def test_the_tags_of_articles_are_those_of_a_plain_search(path):
    expected = 0
    for page in re.findall(r"<page>.*?</page>", content(path).decode(), re.DOTALL):
        text = re.sub(
            r"<comment>.*?</comment>|&lt;!--.*?--&gt;|&lt;nowiki&gt;.*?&lt;/nowiki&gt;", "", page, flags=re.DOTALL
        )
        is_article = "<ns>0<" in page if "<ns>" in page else not re.search("<title>[^<]*:", page)
        if is_article and not re.search(r"<redirect|>#REDIRECT", page):
            tags = re.findall(r"(?i)\[\[ *(?:Category|カテゴリ|Kategoreja) *:([^|\]{]+)[|\]]", text)
            expected += len({tag.replace("_", " ").strip().casefold() for tag in tags})
    assert sum(link.relation == "instance" for link in Built(path, judge=False, mine=False).links) == expected


@samples("sql/*")
def test_sql_rows_are_those_of_a_database(path):
    data = content(path)
    dump = read_header(path, data)
    wanted = [name for name in dump.columns if name in READINGS[dump.table]]
    script = "".join(re.findall(r"(?s)INSERT INTO.*?\);", data.decode(errors="replace")))
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE TABLE {dump.table} ({', '.join(dump.columns)})")
        database.executescript(re.sub(r"\\(.)", lambda escape: "''" if escape[1] == "'" else escape[1], script))
        expected = database.execute(f"SELECT {', '.join(wanted)} FROM {dump.table}").fetchall()
    rows = [row for columns in read_rows(dump, wanted) for row in zip(*columns, strict=True)]
    assert rows == [tuple("" if value is None else str(value).replace("_", " ") for value in row) for row in expected]
    with pytest.raises(InputError, match=path.name):
        Built(path)


@samples("rdf/yso*", "rdf/*.nt", "wikidata/*.nt.gz")
def test_rdf_links_are_those_of_rdflib(path):
    graph = rdflib.Graph().parse(data=content(path), format={".rdf": "xml", ".ttl": "turtle"}.get(path.suffix, "nt"))
    upward = [(child, parent) for child, link, parent in graph if link.endswith(("#broader", "/P279"))]
    upward += [(child, parent) for parent, child in graph.subject_objects(rdflib.SKOS.narrower)]
    built = Built(path)
    assert built.summary.read["triples"] == len(graph)
    assert stated(built) == {(str(child), str(parent)) for child, parent in upward}


@samples("wikidata/*.json.bz2")
def test_wikidata_links_are_those_of_the_whole_json(path):
    entities = json.loads(re.sub(rb",\s*\]\s*$", b"]", content(path)))
    expected = {
        (entity["id"].upper(), f"Q{claim['mainsnak']['datavalue']['value']['numeric-id']}")
        for entity in entities
        for relation in ("P31", "P279")
        for claim in (entity.get("claims") or {}).get(relation, ())
        if entity["type"] == "item"
    }
    built = Built(path)
    assert built.summary.read["entities"] == len(entities)
    assert {tuple(key.rpartition("/")[2] for key in pair) for pair in stated(built)} == expected


@samples("categories/*sv")
def test_tables_have_a_link_for_each_row(path):
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(
            csv.reader(file, **({"delimiter": "\t", "quoting": csv.QUOTE_NONE} if path.suffix == ".tsv" else {}))
        )
    built = Built(path, judge=False)
    assert built.summary.read["rows"] == len(rows) - 1
    assert len(stated(built)) == pytest.approx(len({tuple(row[:2]) for row in rows[1:]}), rel=0.001)


@pytest.mark.parametrize(
    ("name", "roots", "member"),
    [
        ("categories/jwo-instance-class.tsv.gz", (), ("標津川", "二級河川")),
        ("wikidata/sparql-multi-vars.json", ("writer",), ("Paul Bailey", "writer")),
        ("wikidata/sparql-optional-values.json", ("film",), ("Tarzan", "film")),
        ("wikitext/jawiki-country.json.gz", (), ("ツバル", "島国")),
        ("wikitext/en-list-british-films-2014.txt", ("British films",), ("Before I Go to Sleep", "British films")),
        ("wikitext/en-list-rnli-stations.txt", ("RNLI stations",), ("Hunstanton", "RNLI stations")),
        ("xml/jawiki-2022-head-unclosed.xml.bz2", (), ("アイルランド", "国")),
        ("xml/enwiki-2016-head.xml.bz2", ("Anthropologists",), ("Marshall Sahlins", "Anthropologists")),
    ],
)
def test_known_members(name, roots, member):
    assert member in Built(SAMPLES / name, roots=roots).members


def test_dbpedias_maintenance_categories_are_dropped():
    path = SAMPLES / "rdf" / "dbpedia-2018-maintenance-categories.ttl.bz2"
    summary = Built(path).summary
    assert summary.categories == 0
    assert summary.dropped["category"] == {"a maintenance category": content(path).count(b"MaintenanceCategory")}
