"""The source files of testers' bots as they were when a run began, so that an edit cannot reach the run."""

import os
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType
from typing import NamedTuple

MOST_FILES = 2000  # to look at beforehand, since a bot may lie in a home folder


class Sources(NamedTuple):
    """A folder of copies, which every worker shares. A file that has none is copied when first imported."""

    folder: Path

    def keep(self, file: Path) -> Path:
        """Copy a file unless that has been done, and return the copy."""
        if not (copy := self._copy_of(file)).exists():
            draft = copy.with_suffix(f".{os.getpid()}")
            draft.write_bytes(file.read_bytes())
            draft.replace(copy)
        return copy

    def has(self, file: Path) -> bool:
        return self._copy_of(file).exists()

    def code(self, file: Path) -> CodeType:
        """Return the code of a file's copy, under the file's own name."""
        return _compiled(self.keep(file), file)

    def find(self, name: str, folders: Sequence[str]) -> ModuleSpec | None:
        """Find a module as Python would, but load it from its copy, unless it is an installed library."""
        spec = PathFinder.find_spec(name, folders)
        if spec and spec.origin:
            if not isinstance(spec.loader, SourceFileLoader) or _is_installed(Path(spec.origin)):
                return spec
            file = spec.origin
        else:  # it may have been deleted since
            stem = name.rpartition(".")[2]
            files = (Path(folder, end) for folder in folders for end in (f"{stem}/__init__.py", f"{stem}.py"))
            if not (file := str(next(filter(self.has, files), ""))):
                return spec
        return spec_from_file_location(name, file, loader=_CopyLoader(name, file, self))

    def _copy_of(self, file: Path) -> Path:
        return self.folder / sha256(os.fsencode(file.resolve())).hexdigest()


class _CopyLoader(SourceFileLoader):
    """Python's own loader, but for where the code comes from."""

    def __init__(self, name: str, file: str, sources: Sources) -> None:
        super().__init__(name, file)
        self._sources = sources

    def get_code(self, fullname: str) -> CodeType:
        return self._sources.code(Path(self.path))


@contextmanager
def snapshot(bot_files: Iterable[Path]) -> Iterator[Sources]:
    """Copy these files and the Python files beside and below them, for the length of the block."""
    with TemporaryDirectory(prefix="deepblue-", ignore_cleanup_errors=True) as folder:
        sources = Sources(Path(folder))
        for bot_file in bot_files:
            nearby = islice(_files_under(bot_file.resolve().parent), MOST_FILES)
            for file in (bot_file, *(file for file in nearby if file.suffix == ".py")):
                with suppress(OSError):  # importing it will say what is wrong
                    sources.keep(file)
        yield sources


def _files_under(top: Path) -> Iterator[Path]:
    """Yield what lies in the folders that an import could name, the nearest first and Python files first."""
    folders = [top]
    for folder in folders:
        with suppress(OSError):
            paths = sorted(folder.iterdir(), key=lambda path: path.suffix != ".py")
            yield from (path for path in paths if path.stem.isidentifier())
            folders += [path for path in paths if path.name.isidentifier() and path.is_dir()]


@cache
def _compiled(copy: Path, file: Path) -> CodeType:
    return compile(copy.read_bytes(), file, "exec")


def _is_installed(file: Path) -> bool:
    is_standard = file.is_relative_to(sysconfig.get_path("stdlib"))
    return is_standard or not {"site-packages", "dist-packages"}.isdisjoint(file.parts)
