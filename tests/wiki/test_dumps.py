"""XML and SQL dumps in every form give one hierarchy, and damaged ones an error."""

import bz2
import gzip
import json
import lzma
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wiki_dumps import COLUMNS, Built, sql_dump, write_sql, write_xml, xml_pieces

from kgexpand.errors import InputError
from kgexpand.loaders.hierarchies.mediawiki_sql import read_header, read_rows
from kgexpand.sources import hierarchies, loaders

TAGS = [
    ("Category:Rivers of Peru", "Rivers"),
    ("Category:Rivers", "Landforms"),
    ("Marañón", "Rivers of Peru"),
    ("O'Brien's \"Creek\" & Co\\", "Rivers"),
    ("Jordan (river)", "Rivers"),
    ("Jordan (river)", "Checked rivers"),
    ("Avon", "Rivers"),
    ("Talk:Marañón", "Rivers"),
]
PAGES = {title: "".join(f"[[Category:{to}]]\n" for each, to in TAGS if each == title) for title, _ in TAGS}
PAGES |= {"Maranon": "#REDIRECT [[Marañón]]", "Category:Checked rivers": "__HIDDENCAT__"}
PAGES["Avon"] += "{{disambiguation}}"
MARKS = [("Category:Checked rivers", "hiddencat"), ("Avon", "disambiguation"), ("Marañón", "wikibase_item")]


def check(built):
    assert built.subcategories == {("Rivers of Peru", "Rivers"), ("Rivers", "Landforms")}
    assert built.members == {("Marañón", "Rivers of Peru"), (TAGS[3][0], "Rivers"), ("Jordan", "Rivers")}
    assert built.concepts["Marañón"].aliases == ("Maranon",)
    assert built.concepts["Jordan (river)"].name == "Jordan"
    assert built.reasons["Avon", "Rivers"] == "a disambiguation page"
    assert built.reasons["Jordan", "Checked rivers"] == "a maintenance category"


def sql(folder, schema="new", **more):
    return write_sql(folder, TAGS, schema, [("Maranon", "Marañón")], MARKS, **more)


@pytest.mark.parametrize("schema", ["0.3", "0.10", "0.11"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_xml_is_recognised_whatever_its_name(tmp_path, schema, pack):
    (tmp_path / "dump.gz").write_bytes(pack(b"".join(xml_pieces(PAGES, schema=schema))))
    built = Built(tmp_path / "dump.gz")
    check(built)
    assert built.summary.read["pages"] == len(PAGES)
    assert "templates add" in built.summary.notes[0]


def test_multistream_and_parts(tmp_path):
    (tmp_path / "multi.bz2").write_bytes(b"".join(map(bz2.compress, xml_pieces(PAGES))))
    check(Built(tmp_path / "multi.bz2"))
    items = list(PAGES.items())
    check(Built(write_xml(tmp_path / "1.xml", dict(items[:3])), write_xml(tmp_path / "2.xml", dict(items[3:]))))


def test_pages_as_json_lines(tmp_path):
    lines = [
        {"title": "Ob", "text": "{{Infobox}}'''Ob''' [[Category:Rivers]]"},
        {"title": "Category:Rivers", "text": ""},
    ]
    (tmp_path / "pages.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    assert Built(tmp_path / "pages.jsonl", language="en").members == {("Ob", "Rivers")}
    assert [page.text for page in loaders.read_documents(tmp_path / "pages.jsonl", loaders.ReadOptions(), print)] == [
        "Ob"
    ]


@pytest.mark.parametrize(
    ("text", "categories"),
    [
        ("[[category: rivers_of  Peru |Sort]]", {"Rivers of Peru"}),
        ("[[カテゴリ:Rivers]] [[Category:Dams &amp; weirs]]", {"Rivers", "Dams & weirs"}),
        ("[[:Category:Lakes]] <nowiki>[[Category:Seas]]</nowiki> [[Category:Rivers]]", {"Rivers"}),
        ("[[Category:Rivers]] <!-- [[Category:Lakes]] --> <includeonly>[[Category:Seas]]</includeonly>", {"Rivers"}),
        ("[[Category:Rivers]] <!-- never closed [[Category:Lakes]]", {"Rivers"}),
        ("[[Category:Rivers]] [[Category:{{{1}}} lakes]]", {"Rivers"}),
        ("[[Category:Streams]]", {"Rivers"}),
    ],
)
def test_category_tags(tmp_path, text, categories):
    dump = write_xml(tmp_path / "x.xml", {"Ob": text, "Category:Streams": "{{Category redirect|Rivers}}"})
    assert {category for _, category in Built(dump).members} == categories


def test_only_the_last_revision_counts(tmp_path):
    old = b"<revision><text>[[Category:Lakes]]</text></revision>"
    data = b"".join(xml_pieces({"Ob": "[[Category:Rivers]]"})).replace(b"<revision>", old + b"<revision>")
    (tmp_path / "x.xml").write_bytes(data)
    assert Built(tmp_path / "x.xml").members == {("Ob", "Rivers")}


@pytest.mark.parametrize("schema", ["old", "transitional", "new"])
@pytest.mark.parametrize("between", [",", ",\n"])
def test_sql_in_every_schema(tmp_path, schema, between):
    built = Built(*sql(tmp_path, schema, between=between).values())
    check(built)
    assert built.summary.read["categorylinks rows"] == len(TAGS)


def test_sql_adds_the_categories_of_templates_to_xml(tmp_path):
    tables = write_sql(tmp_path, [("Ob", "Rivers")])
    dump = write_xml(tmp_path / "x.xml", {"Ob": "{{River}}"})
    built = Built(dump, tables["categorylinks"], tables["linktarget"])
    assert (built.members, built.summary.notes) == ({("Ob", "Rivers")}, [])


@given(st.lists(st.text("a'\"\\(),; é語`-/*", min_size=1), min_size=1, max_size=4))
@settings(max_examples=60, derandomize=True, deadline=None)
def test_any_title_survives_sql(tmp_path_factory, titles):
    path = tmp_path_factory.getbasetemp() / "titles.sql"
    path.write_bytes(sql_dump("page", COLUMNS["page"], [{"page_title": title} for title in titles], per_statement=2))
    batches = read_rows(read_header(path, path.read_bytes()), ["page_title"])
    assert [title for (column,) in batches for title in column] == titles


@pytest.mark.parametrize("form", ["xml", "xml.bz2", "multistream", "sql", "sql.gz"])
def test_a_dump_that_is_cut_anywhere_is_refused_by_name(tmp_path, form):
    tables = sql(tmp_path)
    links = tables.pop("categorylinks").read_bytes()
    streams = list(map(bz2.compress, xml_pieces(PAGES)))
    plain = b"".join(xml_pieces(PAGES))
    forms = {"xml": plain, "xml.bz2": bz2.compress(plain), "multistream": b"".join(streams), "sql.gz": links}
    data = forms.get(form) or gzip.decompress(links)
    ends = {*range(80, len(data) - 45, len(data) // 12), len(data) - 45}
    ends |= {sum(map(len, streams[:4]))} if form == "multistream" else set()
    ends |= {plain.rindex(b"</mediawiki>")} if form == "xml" else set()
    for end in sorted(ends):
        (tmp_path / "cut").write_bytes(data[:end])
        with pytest.raises(InputError, match=r"cut: .*cut short"):
            Built(tmp_path / "cut", *(tables.values() if "sql" in form else ()))


def test_tables_that_do_not_belong_together(tmp_path):
    tables = sql(tmp_path)
    with pytest.raises(InputError, match=r"categorylinks.sql.gz: .*only page.sql.gz and linktarget.sql.gz"):
        Built(tables["categorylinks"])
    with pytest.raises(InputError, match=r"page.sql.gz: this alone"):
        Built(tables["page"])
    with pytest.raises(InputError, match="Load one wiki at a time"):
        Built(tables["categorylinks"], *sql(tmp_path, wiki="dewiki").values())
    few = write_sql(tmp_path, TAGS[1:2], name="few-{table}")
    few["linktarget"].write_bytes(sql_dump("linktarget", COLUMNS["linktarget"], [{"lt_id": 7001}]))
    for table in ("page", "linktarget"):
        with pytest.raises(InputError, match=rf"categorylinks.sql.gz: only \d of 8 rows .*few-{table}"):
            Built(*(tables | {table: few[table]}).values())
    with pytest.raises(InputError, match=r"linktarget.sql.gz, which was not given"):
        tags = [("A", "Rivers"), ("B", "Rivers")]
        Built(*(path for table, path in write_sql(tmp_path, tags, "transitional").items() if table != "linktarget"))


def test_skipped_pages_take_no_memory(tmp_path):
    def peak(skipped):
        others = {f"Lake {number}": f"'''Lake''' {'water ' * 200}[[Category:Lakes]]" for number in range(skipped)}
        dump = write_xml(tmp_path / "x.xml", PAGES | others)
        tracemalloc.start()
        assert len(Built(dump, roots=("Landforms",)).members) == 3
        return tracemalloc.get_traced_memory()[1], tracemalloc.stop()

    assert peak(9000)[0] < peak(3000)[0] * 1.2


def test_a_folder_stands_for_the_dumps_in_it(tmp_path):
    tables = sql(tmp_path)
    (tmp_path / "md5sums.txt").write_text("d41d8cd98f00b204e9800998ecf8427e  enwiki-page.sql.gz\n")
    assert hierarchies.recognise_all([tmp_path]).keys() == set(tables.values())


ARTICLE = """{{Infobox river|name={{lang|ru|Обь}}}}
The '''Ob''' is a [[river]] in [[Western Siberia|Siberia]].<ref>A book.</ref> It [[Flood|rises]] in spring.
[[File:Ob.jpg|thumb|The [[Ob]] at [https://example.org Barnaul]]]
== Tributaries ==
* [[Irtysh]], the longest
* [[Tom (river)|Tom]]
== References ==
* Another book
[[Category:Rivers of Peru]]"""


def test_articles_are_plain_text_with_their_names_and_lists(tmp_path):
    dump = write_xml(tmp_path / "x.xml.bz2", {"Ob (river)": ARTICLE, "Lima": "A city. [[Category:Cities]]"} | PAGES)

    def read(**options):
        return list(loaders.read_documents(dump, loaders.ReadOptions(**options), print))

    ob, lima = read()
    assert ob.text == "The Ob is a river in Siberia. It rises in spring.\nTributaries\nIrtysh, the longest\nTom"
    assert (ob.names, ob.lists) == (("Ob", "river", "Siberia", "Irtysh", "Tom"), (("Irtysh", "Tom"),))
    assert read(limit=1) == read(root="landforms") == read(root="Rivers", depth=1) == [ob]
    assert (read(root="Category:Cities"), read(root="Rivers", depth=0)) == ([lima], [])
    with pytest.raises(InputError, match="no category 'Lakes'"):
        read(root="Lakes")
