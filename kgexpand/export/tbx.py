"""TBX-Basic in its 2008 form (ISO 30042:2008), for terminology and translation tools."""

import hashlib
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from kgexpand.export import ExportOptions
from kgexpand.export.names import by_instance, for_xml, language_of, provenance
from kgexpand.model import Concept
from kgexpand.taxonomy.entries import MEMBERS, Entry, Taxonomy

EXTENSIONS = (".tbx",)
OPTIONS = ("language", "evidence")
STATUSES = MEMBERS

_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE martif SYSTEM "TBXBasiccoreStructV02.dtd">\n'


def write(taxonomy: Taxonomy, path: Path, options: ExportOptions) -> int:
    language = {"xml:lang": language_of(taxonomy, options.language)}
    root = Element("martif", {"type": "TBX-Basic"} | language)
    header = SubElement(root, "martifHeader")
    _add(SubElement(SubElement(header, "fileDesc"), "sourceDesc"), "p", "Exported from kgexpand")
    _add(SubElement(header, "encodingDesc"), "p", "TBXBasicXCSV02.xcs", type="XCSURI")
    body = SubElement(SubElement(root, "text"), "body")
    body.extend(_term_entry(instance, entries, language) for instance, entries in by_instance(taxonomy).items())
    indent(root)
    path.write_text(f"{_PROLOGUE}{for_xml(tostring(root, 'unicode'))}\n", encoding="utf-8", newline="\n")
    return len(taxonomy.entries)


def _term_entry(instance: Concept, entries: list[Entry], language: dict[str, str]) -> Element:
    # An id that follows from the key lets a later import update the entry instead of doubling it.
    concept = Element("termEntry", id=f"c{hashlib.sha256(instance.key.encode()).hexdigest()[:16]}")
    for entry in entries:
        _add(concept, "descrip", entry.category, type="subjectField")
    if notes := [provenance(entry) for entry in entries if entry.learned]:
        _add(concept, "note", " ".join(notes))
    terms = SubElement(concept, "langSet", language)
    for name in (instance.name, *instance.aliases):
        term = SubElement(terms, "tig")
        _add(term, "term", name)
        _add(term, "termNote", "noun", type="partOfSpeech")
        standing = "preferredTerm" if name == instance.name else "admittedTerm"
        _add(term, "termNote", f"{standing}-admn-sts", type="administrativeStatus")
        if name == instance.name and entries[0].evidence:
            for sentence in entries[0].evidence.sentences[:1]:
                context = SubElement(term, "descripGrp")
                _add(context, "descrip", sentence.text, type="context")
                _add(context, "admin", sentence.document, type="source")
    return concept


def _add(parent: Element, tag: str, text: str, **attributes: str) -> None:
    SubElement(parent, tag, attributes).text = text
