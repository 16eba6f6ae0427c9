"""The user's files that a workspace has read or written, and where each one is now.

The index and the runs know a file by a name that never changes: its path when it was first given, from the folder that
held the workspace if it lay there. This record ties each name to a place, and follows it when the workspace moves.
"""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path, PurePath

from kgexpand.workspace.folder import KNOWN_FILES, Folder


def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


class KnownFiles:
    def __init__(self, folder: Folder) -> None:
        stored = folder.read_json(KNOWN_FILES) or {}
        self._folder, self._base = folder, folder.path.parent
        self._paths = {name: Path(path) for name, path in stored.get("paths", {}).items()}
        self.inputs: set[str] = set(stored.get("inputs", ()))  # labels, gold lists and thesauri
        self.forgotten: set[str] = set(stored.get("forgotten", ()))
        self.outputs: dict[str, str] = stored.get("outputs", {})  # each one's signature as it was written
        if stored and Path(stored["workspace"]) != folder.path:
            self._follow_move(Path(stored["workspace"]))

    @classmethod
    @contextmanager
    def editing(cls, folder: Folder) -> Iterator[KnownFiles]:
        with folder.locked():
            known = cls(folder)
            yield known
            known._save()

    def path_of(self, name: str) -> Path:
        return self._paths.get(name) or self._base / name

    def is_placed(self, name: str) -> bool:
        """False for a name from a backup or an older index whose file has not been seen since."""
        return name in self._paths

    def names_of(self, files: Iterable[Path], in_use: Collection[str] = ()) -> list[str]:
        """The name of each file. `in_use` are the names that the index or the runs have."""
        paths = list(map(real_path, files))
        self.place(in_use, paths)
        names = {path: name for name, path in self._paths.items()}
        names |= {self._paths[name]: name for name in in_use if name in self._paths}
        return [names.get(path) or self._new_name(path) for path in paths]

    def place(self, names: Collection[str], nearby: Iterable[Path] = ()) -> None:
        """Find the files of names that have no place yet: beside the workspace, or else by the ends of `nearby`."""
        lost = set()
        for name in set(names) - self._paths.keys():
            if PurePath(name).is_absolute() or (self._base / PurePath(name).parts[0]).exists():
                self._paths[name] = self._base / name
            else:
                lost.add(name)
        if not lost:
            return
        bases: dict[str, Path] = {}  # by a name's first part
        for path in sorted(set(nearby) - set(self._paths.values())):
            for base in path.parents:
                if (ending := path.relative_to(base)).as_posix() in lost:
                    bases[ending.parts[0]] = base
        for name in lost:
            if found := bases.get(PurePath(name).parts[0]):
                self._paths[name] = found / name

    def drop(self, names: Iterable[str]) -> None:
        for name in set(names) - self.forgotten - self.inputs - self.outputs.keys():
            self._paths.pop(name, None)

    def _new_name(self, path: Path) -> str:
        relative = [path.relative_to(self._base).as_posix()] if path.is_relative_to(self._base) else []
        name = next((each for each in [*relative, path.as_posix()] if each not in self._paths), None)
        # Both may belong to files that have moved away with the workspace.
        name = name or f"{path.as_posix()} ({len(self._paths)})"
        self._paths[name] = path
        return name

    def _follow_move(self, old: Path) -> None:
        """Work out for each file whether it came along with the workspace, or stayed behind."""
        new, was_copied = self._folder.path, old.exists()

        @cache
        def whereabouts(branch: Path) -> Path:
            if branch.anchor != old.anchor:
                return branch
            beside = Path(os.path.normpath(new / os.path.relpath(branch, old)))
            return beside if beside.exists() and (was_copied or not branch.exists()) else branch

        def vanished_with(branch: Path) -> bool:
            return branch.is_relative_to(old.parent) and not old.parent.exists()

        for name, path in self._paths.items():
            # The folder by which its path parts from the workspace's decides, since the file itself may be deleted.
            branch = next((each for each in reversed(path.parents) if not old.is_relative_to(each)), path)
            if vanished_with(branch):
                self._paths[name] = Path(os.path.normpath(new / os.path.relpath(path, old)))
            else:
                self._paths[name] = whereabouts(branch) / path.relative_to(branch)

    def _save(self) -> None:
        record = {
            "workspace": str(self._folder.path),
            "paths": {name: str(path) for name, path in self._paths.items()},
            "inputs": sorted(self.inputs),
            "forgotten": sorted(self.forgotten),
            "outputs": self.outputs,
        }
        self._folder.write_json(KNOWN_FILES, record)
