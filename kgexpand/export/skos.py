"""SKOS, as Turtle, N-Triples or RDF/XML. Categories and instances are concepts, joined by `skos:broader`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from urllib.parse import quote

import pyoxigraph as rdf

from kgexpand.errors import InputError
from kgexpand.export import ExportOptions
from kgexpand.export.names import by_instance, for_xml, language_of, provenance
from kgexpand.model import Concept, key_of
from kgexpand.taxonomy.entries import MEMBERS, Taxonomy

EXTENSIONS = (".ttl", ".nt", ".rdf")
OPTIONS = ("base_uri", "language", "evidence")
STATUSES = MEMBERS

SKOS = "http://www.w3.org/2004/02/skos/core#"
OWN = "urn:kgexpand:"  # the default base, and the namespace of the two terms that make a file load back unchanged
_TYPE = rdf.NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")
_CATEGORY, _KEY = rdf.NamedNode(f"{OWN}Category"), rdf.NamedNode(f"{OWN}key")
_URI = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*://|(urn|tag|info):")

_Facts = list[tuple[rdf.NamedNode, rdf.NamedNode | rdf.Literal]]


def write(taxonomy: Taxonomy, path: Path, options: ExportOptions) -> int:
    syntax = {".nt": rdf.RdfFormat.N_TRIPLES, ".rdf": rdf.RdfFormat.RDF_XML, ".xml": rdf.RdfFormat.RDF_XML}
    chosen = syntax.get(path.suffix.lower(), rdf.RdfFormat.TURTLE)
    scheme = _Scheme(taxonomy, options, is_xml=chosen == rdf.RdfFormat.RDF_XML)
    triples = (rdf.Triple(subject, *fact) for subject, facts in scheme.subjects() for fact in dict.fromkeys(facts))
    with path.open("wb") as file:
        rdf.serialize(triples, file, chosen, prefixes={"skos": SKOS, "kgexpand": OWN})
    return len(taxonomy.entries)


@cache
def _skos(term: str) -> rdf.NamedNode:
    return rdf.NamedNode(SKOS + term)


class _Scheme:
    def __init__(self, taxonomy: Taxonomy, options: ExportOptions, is_xml: bool) -> None:
        self._taxonomy, self._partial, self._is_xml = taxonomy, options.partial, is_xml
        self._language = language_of(taxonomy, options.language)
        base = options.base_uri or OWN
        self._base = base if base.endswith(("/", "#", ":")) else f"{base}/"
        try:
            self._node = rdf.NamedNode(f"{self._base}scheme")
        except ValueError:
            raise InputError(
                f"{base!r} is not a URI. Give --base-uri one such as https://example.org/terms/."
            ) from None

    def subjects(self) -> Iterator[tuple[rdf.NamedNode, _Facts]]:
        categories, parents = self._taxonomy.categories, self._taxonomy.parents
        nodes = {key: self._node_of(category, "category") for key, category in categories.items()}
        facts = defaultdict[rdf.NamedNode, _Facts](list)
        facts[self._node].append((_TYPE, _skos("ConceptScheme")))

        def link(below: rdf.NamedNode, above: rdf.NamedNode) -> None:
            facts[below].append((_skos("broader"), above))
            facts[above].append((_skos("narrower"), below))

        for key, category in categories.items():
            facts[nodes[key]] += self._described(category, nodes[key], (_TYPE, _CATEGORY))
            if not parents[key] and not self._partial:
                facts[nodes[key]].append((_skos("topConceptOf"), self._node))
                facts[self._node].append((_skos("hasTopConcept"), nodes[key]))
        for key in categories:
            for parent in parents[key]:
                link(nodes[key], nodes[parent])
        for instance, entries in by_instance(self._taxonomy).items():
            node = self._node_of(instance, "instance")
            if node not in facts:  # a source may use one URI as both, and a concept has one preferred label
                facts[node] += self._described(instance, node)
            for entry in entries:
                link(node, nodes[entry.category_key])
                if entry.learned:
                    facts[node].append((_skos("editorialNote"), self._text(provenance(entry), "en")))
                for sentence in entry.evidence.sentences if entry.evidence else ():
                    facts[node].append((_skos("example"), self._text(sentence.text, self._language)))
        yield from facts.items()

    def _described(self, concept: Concept, node: rdf.NamedNode, *types: tuple[rdf.NamedNode, rdf.NamedNode]) -> _Facts:
        if self._partial and _has_uri(concept):
            return []  # its source describes it, perhaps otherwise
        facts: _Facts = [(_TYPE, _skos("Concept")), *types]
        facts.append((_skos("prefLabel"), self._text(concept.name, self._language)))
        aliases = [alias for alias in concept.aliases if alias != concept.name]
        facts += [(_skos("altLabel"), self._text(alias, self._language)) for alias in aliases]
        facts.append((_skos("inScheme"), self._node))
        return facts if node.value == concept.key else [*facts, (_KEY, self._text(concept.key, None))]

    def _node_of(self, concept: Concept, kind: str) -> rdf.NamedNode:
        if _has_uri(concept):
            # DBpedia's URIs are not all valid.
            for uri in (concept.key, quote(concept.key, safe="%/:#?&=@!$'()*+,;")):
                try:
                    return rdf.NamedNode(uri)
                except ValueError:
                    continue
        return rdf.NamedNode(f"{self._base}{kind}/{_segment(concept.key)}")

    def _text(self, text: str, language: str | None) -> rdf.Literal:
        return rdf.Literal(for_xml(text) if self._is_xml else text, language=language)


def _has_uri(concept: Concept) -> bool:
    """A name that looks like an address is still only a name."""
    return bool(_URI.match(concept.key)) and concept.key != key_of(concept.name)


def _segment(key: str) -> str:
    """A readable piece of a URI, different for each key."""
    escaped = re.sub(r"[^\w -]|_", lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), key)
    return escaped.replace(" ", "_")
