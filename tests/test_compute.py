"""Compiled code and the thread pool."""

import importlib
import shutil
import subprocess
import sys

from threadpoolctl import threadpool_info, threadpool_limits

import bueg_core as bueg
from bueg_core.compute.progress import silent
from bueg_core.study.populations import population
from bueg_core.study.replication import Task
from bueg_core.study.runner import run_tasks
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


def test_overlapping_jobs_give_the_algebra_its_threads_back():
    def threads():
        return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}

    task = Task(population("split"), 50, bueg.Estimator(None), 0.95, (1,))
    importlib.import_module("scipy.linalg")  # its own library would load halfway through
    with threadpool_limits(2, "blas"):
        first, second = (run_tasks([task, task], 1, silent) for _ in range(2))
        next(first)
        next(second)
        list(first)
        assert threads() == {1}
        list(second)
        assert threads() == {2}
