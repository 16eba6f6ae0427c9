"""Hierarchies made elsewhere: wiki dumps, a live wiki, Wikidata, DBpedia, SKOS and tables of links."""

from .formats import HierarchyFile, families, recognise, recognise_all
from .opening import Options, open_files, open_wiki

__all__ = ["HierarchyFile", "Options", "families", "open_files", "open_wiki", "recognise", "recognise_all"]
