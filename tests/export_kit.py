"""Taxonomies to export, made without a database."""

from kgexpand.export import ExportOptions, format_for
from kgexpand.model import Concept
from kgexpand.taxonomy.entries import Entry, Taxonomy

# Names that mean something in one format or another.
AWKWARD = [
    "=1+1",
    "@SUM(A1)",
    "-minus",
    "'=quoted",
    "007",
    "1-2",
    "</script><img src=x onerror=alert(1)>",
    "<!--<script>",
    'say "no" & <b>',
    "Washington, D.C.",
    "a => b",
    "#1 hit",
    "back\\slash \\u0041",
    "x|y;z||w",
    "$title ${data}",
    "100% a_b/c?d",
    "http://example.org/only-a-name",
    "}) DETACH DELETE (n",
    "𠮷野家",
    "Ｆｕｌｌ幅",
]


def concept(name):
    return Concept.named(name) if isinstance(name, str) else name


def entry(instance, category, status="seed", score=1.0, aliases=(), **more):
    instance, category = concept(instance), concept(category)
    source, iteration = ("load", 0) if status == "seed" else ("expand", 1)
    facts = (status, score, 5, tuple(aliases or instance.aliases), source, iteration, 1)
    return Entry(category.name, instance.name, *facts, category.key, instance.key)._replace(**more)


def taxonomy_of(tree, entries):
    """`tree` maps each category to its parents."""
    categories = {concept(each).key: concept(each) for each in tree}
    parents = {concept(each).key: tuple(concept(parent).key for parent in above) for each, above in tree.items()}
    return Taxonomy(categories, parents, list(entries))


def written(taxonomy, path, **options):
    format_for(path).write(taxonomy, path, ExportOptions(**options))
    return path


def awkward_taxonomy():
    """Each awkward name as a category and as an instance, and with a word after it as an alias."""
    tree = {"all": [], **{name: ["all"] for name in AWKWARD}}
    return taxonomy_of(tree, [entry(name, name, aliases=[f"{name} too"]) for name in AWKWARD])
