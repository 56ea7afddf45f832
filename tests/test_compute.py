"""Compiled code and the thread pool."""

import shutil
import subprocess
import sys

from tests.paths import ROOT


def printed(script, folder):
    return subprocess.run([sys.executable, "-c", script], cwd=folder, check=True, capture_output=True, text=True).stdout


def test_editing_a_called_kernel_renews_the_cache(tmp_path):
    package = shutil.copytree(ROOT / "bueg_core", tmp_path / "bueg_core", ignore=shutil.ignore_patterns("__pycache__"))
    script = """
from bueg_core.caller import caller
print(caller(), sum(caller.stats.cache_hits.values()))
"""
    (package / "caller.py").write_text(
        "from .callee import callee\nfrom .compute.compiling import kernel\n@kernel\ndef caller(): return callee()"
    )
    callee = "from .compute.compiling import inner\n@inner\ndef callee(): return {}"
    (package / "callee.py").write_text(callee.format(1))
    assert [printed(script, tmp_path) for _ in range(2)] == ["1 0\n", "1 1\n"]
    (package / "callee.py").write_text(callee.format(22))
    assert printed(script, tmp_path) == "22 0\n"
