"""The package has no dependencies, although the tools of these tests bring many along."""

import subprocess
import sys
from pathlib import Path

import flipdeck

IMPORT_ALL_AND_COUNT = """
import importlib, pkgutil, flipdeck
for module in pkgutil.walk_packages(flipdeck.__path__, "flipdeck."):
    importlib.import_module(module.name)
print(flipdeck.count("100/000/000"))
"""


def test_every_module_loads_with_only_the_standard_library(tmp_path):
    (tmp_path / "flipdeck").symlink_to(Path(flipdeck.__file__).parent)
    without_site_packages = [sys.executable, "-E", "-S", "-c", IMPORT_ALL_AND_COUNT]
    assert subprocess.check_output(without_site_packages, cwd=tmp_path, text=True) == "144\n"
