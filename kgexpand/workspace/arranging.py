"""A person's decisions about categories."""

from collections.abc import Sequence

from kgexpand.errors import InputError
from kgexpand.model import Concept, Link, key_of
from kgexpand.taxonomy.knowledge import Amendment
from kgexpand.workspace.curating import Curating, Decision, listed


class Arranging(Curating):
    def add_category(self, name: str, parents: Sequence[str] = (), members: Sequence[str] = ()) -> Decision:
        """Add a category, or bring back one that was removed or dropped. One that is there gains parents or members."""
        from kgexpand.graph.names import find_categories

        with self.graph.lease("decision"):
            category = self._only(name, find_categories(self.graph.read, name))
            category = category or self._only(name, find_categories(self.graph.read, name, hidden=True))
            category = category or Concept.named(name)
            above = [self._category(parent) for parent in parents]
            links = [Link(category, parent, "subcategory", "accepted") for parent in [None, *above]]
            links += [link for member in members for link in self.links_for(category, member, "accepted", quiet=True)]
            removed = self.graph.knowledge(categories=[], members=False).amendments.removed
            amendments = [Amendment("restore", category.key)] if category.key in removed else []
            summary = f"added the category {category.name}"
            summary += f" under {listed(parent.name for parent in above)}" if above else ""
            return self.decide(summary + (f" with {listed(members)}" if members else ""), links, amendments)

    def rename_category(self, category: str, name: str) -> Decision:
        """Change the name that is shown and exported. The key stays, so sources with the old name still find it."""
        from kgexpand.graph.names import find_categories
        from kgexpand.graph.staging import check_name

        check_name(name)
        name = " ".join(name.split())
        with self.existing_graph.lease("decision"):
            old = self._category(category)
            for other in find_categories(self.graph.read, name):
                if other.key != old.key and key_of(other.name) == key_of(name):
                    raise InputError(
                        f"There is a category {other.name!r} already. Choose another name, or join the two with "
                        "`kgexpand category remove --into`."
                    )
            return self.decide(f"renamed {old.name} to {name}", amendments=[Amendment("rename", old.key, text=name)])

    def move_category(self, category: str, *parents: str) -> Decision:
        """Put a category under these parents and no others. With none, it goes to the top."""
        with self.existing_graph.lease("decision"):
            child = self._category(category)
            new = {parent.key: parent for parent in map(self._category, parents)}
            known = self.graph.knowledge(categories=[child.key], members=False)
            old = [known.categories[key] for key in known.parents[child.key] if key not in new]
            links = [Link(child, parent, "subcategory", "rejected") for parent in old]
            links += [Link(child, parent, "subcategory", "accepted") for parent in new.values() or [None]]
            place = f"under {listed(parent.name for parent in new.values())}" if new else "to the top"
            return self.decide(f"moved {child.name} {place}", links)

    def remove_category(self, category: str, into: str | None = None) -> Decision:
        """Take a category and its entries out. Its subcategories move up to its parents.

        With `into`, that category gets the subcategories, and the members that people stated.
        """
        from kgexpand.graph.names import concept_of

        with self.existing_graph.lease("decision"):
            gone = self._category(category)
            heir = self._category(into) if into else None
            if heir == gone:
                raise InputError(f"{gone.name!r} cannot be removed into itself. Name another category after --into.")
            known = self.graph.knowledge(categories=[gone.key])
            parents = [known.categories[key] for key in known.parents[gone.key]]
            # A subcategory that is the heir, or above it, cannot go under the heir.
            above_heir = self.graph.knowledge(categories=[heir.key], members=False).categories if heir else {}
            links = [
                Link(child, parent, "subcategory", "accepted")
                for child in map(concept_of, self.graph.read("read/children", key=gone.key))
                for parent in ([heir] if heir and child.key not in above_heir else parents)
            ]
            if heir:
                refused = {
                    each.concept.key for each in self.graph.knowledge(categories=[heir.key]).rejections[heir.key]
                }
                members = [member.concept for member in known.members[gone.key] if member.concept.key not in refused]
                links += [Link(member._replace(aliases=()), heir, "instance", "accepted") for member in members]
            summary = f"removed the category {gone.name}" + (f" into {heir.name}" if heir else "")
            return self.decide(summary, links, [Amendment("remove", gone.key)])

    def overlap(self, one: str, other: str) -> Decision:
        """Let runs put an instance into both categories, or into categories under each."""
        with self.existing_graph.lease("decision"):
            first, second = self._category(one), self._category(other)
            if first == second:
                raise InputError(f"Both names mean {first.name!r}. Name two different categories.")
            amendments = [Amendment("overlap", first.key, second.key)]
            return self.decide(f"let {first.name} and {second.name} overlap", amendments=amendments)

    def _category(self, name: str) -> Concept:
        from kgexpand.graph.names import the_category

        return the_category(self.graph.read, name)
