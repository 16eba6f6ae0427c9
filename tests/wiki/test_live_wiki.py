"""A real MediaWiki on loopback: its API, its own dumps, and the commands of docs/wikipedia.md."""

import csv
import re
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from company_wiki import PAGES, STATED, TEXT, UNSTATED
from real_wiki import running_wiki
from taxonomy_kit import command, hierarchy, memberships
from wiki_dumps import NAMESPACES, write_sql, write_xml

from kgexpand.errors import InputError
from kgexpand.loaders import web
from kgexpand.loaders.hierarchies import live_wiki
from kgexpand.loaders.mediawiki import MediaWiki
from kgexpand.loaders.web import LimitReachedError, WebClient

HIERARCHY = {(category, "日本の企業") for category in STATED}
BY_TEMPLATE = ("北陸銀行", "日本の銀行")
MEMBERS = {(name, category) for category in STATED for name in STATED[category]}
MEMBERS |= {("みずほ銀行", "日本の銀行"), ("全国銀行協会", "日本の銀行"), BY_TEMPLATE}


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    with running_wiki(tmp_path_factory.mktemp("mediawiki"), "ja") as wiki:
        wiki.add_pages(dict(sorted(PAGES.items(), key=lambda page: not page[0].startswith("Template"))))
        yield wiki


def write_tables(wiki, folder):
    """The wiki's own idea of what is in which category, in the form of SQL dumps."""
    prefixes = {number: f"{name}:" for name, number in NAMESPACES.items()} | {0: ""}
    with closing(sqlite3.connect(wiki.folder / "my_wiki.sqlite")) as database:

        def pairs(query):
            rows = (
                [each.decode() if isinstance(each, bytes) else each for each in row] for row in database.execute(query)
            )
            return [(prefixes[space] + title.replace("_", " "), other) for space, title, other in rows]

        tags = pairs("SELECT page_namespace, page_title, cl_to FROM categorylinks JOIN page ON page_id = cl_from")
        marks = pairs("SELECT page_namespace, page_title, pp_propname FROM page_props JOIN page ON page_id = pp_page")
    return write_sql(folder, tags, marks=marks, wiki="jawiki", name="{wiki}-latest-{table}")


def test_the_api_and_the_dumps_give_one_taxonomy(wiki, workspace, tmp_path, monkeypatch):
    # Two to a page, so that every list has to be continued.
    monkeypatch.setattr(live_wiki, "PAGE_SIZE", 2)
    (tmp_path / "dump.xml").write_bytes(wiki.maintain("dumpBackup", "--current", "--quiet"))
    tables = list(write_tables(wiki, tmp_path).values())
    for source, members in (
        (wiki.url + "/index.php", MEMBERS),
        (tmp_path / "dump.xml", MEMBERS - {BY_TEMPLATE}),
        (tables, MEMBERS),
    ):
        workspace.load(source, root="日本の企業")
        assert (hierarchy(workspace), memberships(workspace)) == (HIERARCHY, members)
        aliases = workspace.explain("横浜銀行").found[0].aliases
        assert list(aliases) == ([] if source is tables else ["浜銀"])
        workspace.undo()


def test_a_capped_load_writes_nothing_and_the_next_goes_on(wiki, workspace):
    with pytest.raises(LimitReachedError, match="limit of 3 requests"):
        workspace.load(wiki.api, root="日本の銀行", max_requests=3)
    assert not workspace.graph.runs()
    workspace.load(wiki.api, root="日本の銀行", max_requests=3)
    assert BY_TEMPLATE in memberships(workspace)


def test_mistakes_are_named(wiki, workspace):
    with pytest.raises(InputError, match="Name a category with --root"):
        workspace.load(wiki.api)
    with pytest.raises(InputError, match="no category '日本の銀河'"):
        workspace.load(wiki.api, root="日本の銀河")


def test_a_lagging_wiki_is_waited_for(wiki, tmp_path, monkeypatch):
    waits = []

    def catch_up(seconds):
        if seconds:
            waits.append(seconds)
            wiki.configure("")

    monkeypatch.setattr(web.time, "sleep", catch_up)
    wiki.configure("$wgHooks['ApiMaxLagInfo'][] = function (&$info) { $info['lag'] = 9; };")
    reply = next(MediaWiki(wiki.api, WebClient("", tmp_path)).query(meta="siteinfo"))
    assert (reply["general"]["lang"], waits) == ("ja", [5])


def test_the_commands_of_the_manual(wiki, workspace, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_xml(tmp_path / "jawiki-latest-pages-articles.xml.bz2", PAGES, "ja")
    write_tables(wiki, tmp_path)
    (tmp_path / "my-documents").mkdir()
    (tmp_path / "my-documents" / "news.txt").write_text(TEXT, encoding="utf-8")
    manual = (Path(__file__).parents[2] / "docs" / "wikipedia.md").read_text(encoding="utf-8")
    manual = re.sub(
        r"(\S+)\{(\S+)\}(\S+)", lambda word: " ".join(word[1] + each + word[3] for each in word[2].split(",")), manual
    )
    lines = re.findall(r"^kgexpand (.+)", manual.replace("https://ja.wikipedia.org", wiki.api), re.MULTILINE)
    printed = "\n".join(command(capsys, *shlex.split(line)) for line in lines)

    assert "Kept: 4 categories, 20 instances." in printed
    assert "their members are of different sorts" in printed
    with (tmp_path / "companies.tsv").open(encoding="utf-8-sig") as file:
        found = [row for row in csv.DictReader(file, delimiter="\t") if row["status"] != "seed"]
    for category, names in UNSTATED.items():
        assert set([row["instance"] for row in found if row["category"] == category][: len(names)]) == set(names)
    assert {BY_TEMPLATE, ("日本郵政", "日本の企業")} <= memberships(workspace)
    assert ("全国銀行協会", "日本の銀行") not in memberships(workspace)
