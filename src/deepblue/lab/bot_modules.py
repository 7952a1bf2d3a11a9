"""A private copy of a bot's file and the files that it imports, as they were when the run began."""

import os
import sys
import sysconfig
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, spec_from_file_location
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, ModuleType
from typing import NamedTuple

MOST_FILES = 2000  # to look at beforehand, since a bot may lie in a home folder
STANDARD_LIBRARY = sysconfig.get_path("stdlib")  # asking may import, so not while finding a module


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
    is_standard = file.is_relative_to(STANDARD_LIBRARY)
    return is_standard or not {"site-packages", "dist-packages"}.isdisjoint(file.parts)


class BotModules:
    """One seat's modules for one game. Python can see them only inside `active`.

    They keep their real names, so that pickle finds their classes. Installed libraries are shared.
    """

    def __init__(self, file: Path, sources: Sources) -> None:
        self._file, self._sources = file.resolve(), sources
        self._folder = self._file.parent
        self._modules: dict[str, ModuleType] = {}
        self._path = [*sys.path, str(self._folder)]  # last, so that it shadows nothing
        self._directory = Path.cwd()

    def run_file(self) -> ModuleType:
        """Run the bot's own file, and return its module. Call this inside `active`."""
        name = self._file.stem
        is_free = name.isidentifier() and name not in sys.modules
        if not is_free or ((found := find_spec(name)) and found.origin != str(self._file)):
            name = "deepblue_bot"
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(self._file)
        exec(self._sources.code(self._file), vars(module))
        return module

    @contextmanager
    def active(self) -> Iterator[None]:
        """Put the bot's modules, import path and current folder in place, and take them away afterward."""
        path, before = sys.path, sys.modules.copy()
        sys.path = self._path
        sys.modules.update(self._modules)
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        try:
            with chdir(self._directory):
                yield
                self._directory = Path.cwd()
        finally:
            sys.meta_path.remove(self)
            self._keep_own(sys.modules.keys() - before.keys() - self._modules.keys(), path)
            self._path, sys.path = sys.path, path
            for name in self._modules:
                sys.modules.pop(name, None)
                if name in before:
                    sys.modules[name] = before[name]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        """Find a file beside the bot before an installed one, but only for the bot's own code."""
        if path is not None:
            return self._sources.find(name, path)
        callers = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe(1)))
        importer = next(_top(caller) for caller in callers if "importlib" not in _top(caller))
        if self._folder in _folders(sys.modules.get(importer)):
            spec = self._sources.find(name, [str(self._folder)])
            if spec and spec.origin:  # a plain folder yields to any real module
                return spec
        return self._sources.find(name, sys.path)

    def _keep_own(self, names: set[str], our_path: list[str]) -> None:
        """Take those of these new modules that came from the bot's folder, or one that it put on the path."""
        if not names:
            return
        folders = {self._folder, *(Path(entry).resolve() for entry in sys.path if entry not in our_path)}
        new = {name: sys.modules[name] for name in names}
        # Native code may refuse to load twice.
        native = {_top(name) for name, module in new.items() if _is_native(module)}
        own = {name for name, module in new.items() if name not in native and _folders(module) & folders}
        self._modules |= {name: new[name] for name in new if _top(name) in own or _top(name) in self._modules}


def _top(name: str) -> str:
    return name.partition(".")[0]


def _is_native(module: ModuleType) -> bool:
    return isinstance(getattr(module, "__dict__", {}).get("__loader__"), ExtensionFileLoader)


def _folders(module: ModuleType | None) -> set[Path]:
    """Return the folders that hold a module's file, or a package's own folder."""
    names = getattr(module, "__dict__", {})
    places = names.get("__path__") or [names.get("__file__")]
    return {Path(place).parent.resolve() for place in places if place}
