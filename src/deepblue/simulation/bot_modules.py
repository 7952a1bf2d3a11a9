"""A private copy of a bot's file, and of the files that it imports from beside it."""

import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from importlib.machinery import ExtensionFileLoader, ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from deepblue.simulation.sources import Sources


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
