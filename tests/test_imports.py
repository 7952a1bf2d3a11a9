"""The package has no import circles, even inside functions, and the benchmarks keep up with it."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path
from types import ModuleType

import grimp
import pytest

from deepblue import catalog
from deepblue.core import rules
from deepblue.shell.scene import GameUI


def test_no_modules_import_one_another_in_a_circle():
    graph = grimp.build_graph("deepblue", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "deepblue.api" in imports["deepblue"]  # an import inside a function counts
    assert set(TopologicalSorter(imports).static_order()) == graph.modules  # a CycleError names the circle


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("benchmarks/*.py")), ids=lambda path: path.stem
)
def test_a_benchmark_finds_what_it_imports(path, monkeypatch):
    if path.stem == "environment":
        pytest.importorskip("pettingzoo", reason="PettingZoo does not install on this Python")
    monkeypatch.setitem(sys.modules, "chess", ModuleType("chess"))  # which only a benchmark needs
    monkeypatch.setattr(sys, "path", sys.path.copy())
    assert runpy.run_path(str(path))["__doc__"]


def test_all_that_the_catalog_names_is_there():
    names = [*catalog.HOOKS.values(), *(name for forms in catalog.SCREENS.values() for name in forms)]
    names += [f"{module}:{name}" for module, commands in catalog.COMMANDS.items() for name in commands]
    assert all(callable(catalog.load(name)) for name in names)
    assert {entry.screen for entry in catalog.MENU} <= set(catalog.SCREENS)


@pytest.mark.parametrize("parts", catalog.GAMES.values(), ids=catalog.GAMES)
def test_a_game_answers_all_that_the_interface_asks(parts):
    game = catalog.load(parts.rules)
    answers = {
        rules.Rules: game,
        rules.Words: game.words,
        rules.Bots: game.bots,
        GameUI: catalog.load(parts.scenes),
    }
    for protocol, module in answers.items():
        asked = {name for name in (*vars(protocol), *protocol.__annotations__) if name[0] != "_"}
        assert asked <= set(dir(module))


WITHOUT_A_FEATURE = """
from laptop import Laptop
from moments import run

for command in ("--help", "", "learn", "play Ada --bot casual", "resume", "simulate --games 1 --jobs 1"):
    assert run(*command.split()).status == 0, command
print(run("--help").out, *(Laptop("title").press(key).text for key in ("down", "n", "l", "g", "h")))
"""


@pytest.mark.parametrize(
    ("folder", "lines", "gone"), [("voyage", "voyage|daily", "voyage"), ("deep_sea", "deep.sea", "Deep Sea")]
)
def test_the_program_runs_without_a_features_folder_and_its_lines_in_the_catalog(
    tmp_path, folder, lines, gone
):
    package, tests = Path(catalog.__file__).parent, Path(__file__).parent
    copy = shutil.copytree(package, tmp_path / "deepblue", ignore=shutil.ignore_patterns(folder, "data"))
    shutil.copytree(tests.parent / "data", copy / "data")
    listed = (copy / "catalog.py").read_text(encoding="utf-8")
    (copy / "catalog.py").write_text(re.sub(f"(?m)^.*({lines}).*\n", "", listed), encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(tests)]), "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, "-c", WITHOUT_A_FEATURE], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"New game" in done.stdout
    assert gone.encode() not in done.stdout
