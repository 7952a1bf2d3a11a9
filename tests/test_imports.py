"""The package has no import circles, counting imports inside functions and under `TYPE_CHECKING`."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_one_another_in_a_circle():
    graph = grimp.build_graph("deepblue", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "deepblue.api" in imports["deepblue"]  # an import inside a function counts
    assert set(TopologicalSorter(imports).static_order()) == graph.modules  # a CycleError names the circle
