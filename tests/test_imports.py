"""The package has no import circles, even inside functions, and the benchmarks keep up with it."""

import runpy
import sys
from graphlib import TopologicalSorter
from pathlib import Path
from types import ModuleType

import grimp
import pytest


def test_no_modules_import_one_another_in_a_circle():
    graph = grimp.build_graph("deepblue", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "deepblue.api" in imports["deepblue"]  # an import inside a function counts
    assert set(TopologicalSorter(imports).static_order()) == graph.modules  # a CycleError names the circle


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("benchmarks/*.py")), ids=lambda path: path.stem
)
def test_a_benchmark_finds_what_it_imports(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "chess", ModuleType("chess"))  # which only a benchmark needs
    monkeypatch.setattr(sys, "path", sys.path.copy())
    assert runpy.run_path(str(path))["__doc__"]
