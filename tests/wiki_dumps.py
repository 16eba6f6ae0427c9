"""Small wikis, written as Wikimedia writes its dumps, and what loading them gives."""

import bz2
import gzip
import re
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from kgexpand.progress import Progress
from kgexpand.sources import hierarchies
from kgexpand.taxonomy.building import Builder
from kgexpand.taxonomy.mining import with_mined_links

NAMESPACES = {"Talk": 1, "Template": 10, "Category": 14}
_NUMBERS = re.compile(r"_(id|from|namespace|page|is_redirect|is_new|random|latest|len)$")
COLUMNS = {
    "old": "cl_from cl_to cl_sortkey cl_timestamp cl_sortkey_prefix cl_collation cl_type",
    "transitional": "cl_from cl_to cl_sortkey cl_timestamp cl_sortkey_prefix cl_collation cl_type cl_collation_id "
    "cl_target_id",
    "new": "cl_from cl_sortkey cl_timestamp cl_sortkey_prefix cl_type cl_collation_id cl_target_id",
    "page": "page_id page_namespace page_title page_is_redirect page_is_new page_random page_touched "
    "page_links_updated page_latest page_len page_content_model page_lang",
    "linktarget": "lt_id lt_namespace lt_title",
    "redirect": "rd_from rd_namespace rd_title rd_interwiki rd_fragment",
    "page_props": "pp_page pp_propname pp_value",
}
_USUAL_PAGE = {"page_random": 4.9214563843e-05, "page_latest": 1028931505, "page_len": 5575, "page_lang": None}
_USUAL_PAGE |= {
    "page_touched": "20260101135708",
    "page_links_updated": "20260101135919",
    "page_content_model": "wikitext",
}
_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", '"': '\\"', "\n": "\\n", "\r": "\\r", "\0": "\\0"})


def split_title(title):
    prefix, _, bare = title.partition(":")
    return (NAMESPACES[prefix], bare) if prefix in NAMESPACES else (0, title)


def xml_header(language="en", schema="0.11"):
    spaces = "".join(f'      <namespace key="{key}">{name}</namespace>\n' for name, key in NAMESPACES.items())
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-{schema}/" version="{schema}" xml:lang="{language}">\n'
        f"  <siteinfo>\n    <dbname>{language}wiki</dbname>\n    <case>first-letter</case>\n"
        f'    <namespaces>\n      <namespace key="0" />\n{spaces}    </namespaces>\n  </siteinfo>\n'
    )


def xml_page(number, title, text, schema="0.11"):
    fields = f"<id>{number}</id>"
    if schema != "0.3":
        target = re.match(r"#REDIRECT \[\[([^#\]]*)", text)
        fields = f"<ns>{split_title(title)[0]}</ns>\n    {fields}"
        fields += f"\n    <redirect title={quoteattr(target[1])} />" if target else ""
    return (
        f"  <page>\n    <title>{escape(title)}</title>\n    {fields}\n    <revision>\n      <id>{number + 500}</id>\n"
        "      <timestamp>2026-01-01T00:00:00Z</timestamp>\n      <model>wikitext</model>\n"
        f'      <text xml:space="preserve">{escape(text)}</text>\n    </revision>\n  </page>\n'
    )


def xml_pieces(pages, language="en", schema="0.11"):
    """The header, each page of {title: wikitext}, and the closing tag."""
    body = (xml_page(number, *page, schema) for number, page in enumerate(pages.items(), 1))
    return [piece.encode() for piece in (xml_header(language, schema), *body, "</mediawiki>\n")]


def write_xml(path, pages, language="en", schema="0.11"):
    data = b"".join(xml_pieces(pages, language, schema))
    path.write_bytes(bz2.compress(data) if path.suffix == ".bz2" else data)
    return path


def sql_dump(table, columns, rows, wiki="enwiki", between=",", per_statement=10_000):
    """`rows` are dicts; the columns that they lack are filled in."""
    names = columns.split()

    def value(name, row):
        if (given := row.get(name, 0 if _NUMBERS.search(name) else "")) is None:
            return "NULL"
        return f"'{given.translate(_ESCAPES)}'" if isinstance(given, str) else str(given)

    written = [f"({','.join(value(name, row) for name in names)})" for row in rows]
    definitions = "".join(f"  `{name}` {'int(8)' if _NUMBERS.search(name) else 'varbinary(255)'},\n" for name in names)
    statements = "".join(
        f"INSERT INTO `{table}` VALUES{between[1:] or ' '}{between.join(written[at : at + per_statement])};\n"
        for at in range(0, len(written), per_statement)
    )
    return (
        f"/*M!999999\\- enable the sandbox mode */ \n-- MariaDB dump 10.19\n--\n-- Host: db    Database: {wiki}\n\n"
        f"CREATE TABLE `{table}` (\n{definitions}  PRIMARY KEY (`{names[0]}`)\n) ENGINE=InnoDB;\n\n{statements}\n"
        "-- Dump completed on 2026-01-01 13:22:16\n"
    ).encode(errors="surrogateescape")


def write_sql(folder, tags, schema="new", redirects=(), marks=(), wiki="enwiki", between=",", name="{wiki}-{table}"):
    """The tables of a wiki with (title, category) tags, (title, target) redirects and (title, property) marks."""
    titles = dict.fromkeys(title for pairs in (tags, redirects, marks) for title, _ in pairs)
    ids = {title: number for number, title in enumerate(titles, 1)}
    targets = {category: number for number, category in enumerate(dict.fromkeys(each for _, each in tags), 7000)}

    def titled(prefix, title):
        namespace, bare = split_title(title)
        return {f"{prefix}_namespace": namespace, f"{prefix}_title": bare.replace(" ", "_")}

    def link(number, title, category):
        row = {"cl_from": ids[title], "cl_to": category.replace(" ", "_"), "cl_target_id": targets[category]}
        # While the schema was changing, a row had either of the two.
        row |= {} if schema != "transitional" else {"cl_to": ""} if number % 2 else {"cl_target_id": None}
        return row | {
            "cl_sortkey": f"{title.upper()}\n\udcff'),(",
            "cl_timestamp": "2025-02-17 13:31:43",
            "cl_type": "page",
        }

    tables = {
        "categorylinks": [link(number, *tag) for number, tag in enumerate(tags)],
        "page": [{"page_id": ids[title]} | _USUAL_PAGE | titled("page", title) for title in ids],
        "linktarget": [{"lt_id": number} | titled("lt", f"Category:{each}") for each, number in targets.items()],
        "redirect": [{"rd_from": ids[title], "rd_fragment": None} | titled("rd", to) for title, to in redirects],
        "page_props": [{"pp_page": ids[title], "pp_propname": mark} for title, mark in marks],
    }
    paths = {table: Path(folder, name.format(wiki=wiki, table=table) + ".sql.gz") for table in tables}
    for table, rows in tables.items():
        columns = COLUMNS[schema if table == "categorylinks" else table]
        paths[table].write_bytes(gzip.compress(sql_dump(table, columns, rows, wiki, between), 1))
    return paths


class Built:
    """What `load` would write, with no database."""

    def __init__(self, *paths, **options):
        options = hierarchies.Options(**options)
        with hierarchies.open_files([hierarchies.recognise(path) for path in paths], options, Progress()) as source:
            builder = Builder(source, options.roots, options.depth)
            self.links = list(with_mined_links(builder) if options.mine else builder.links())
        self.summary = builder.summary
        self.members, self.subcategories = self.pairs("instance"), self.pairs("subcategory")
        self.concepts = {each.key: each for link in self.links for each in link[:2] if each}
        self.reasons = {(link.hyponym.name, link.hypernym.name): link.reason for link in self.links if link.hypernym}

    def pairs(self, relation):
        links = (link for link in self.links if link.hypernym and (link.relation, link.status) == (relation, "seed"))
        return {(link.hyponym.name, link.hypernym.name) for link in links}
