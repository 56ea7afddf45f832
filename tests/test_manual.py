"""The notebooks and the manual's examples run, and its links lead somewhere."""

import re
import runpy
import shlex
import shutil

import nbformat
import pytest
from click.testing import CliRunner
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient

from bueg_app.cli import main
from bueg_core.data.examples import BUNDLED
from tests.paths import INPUTS, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture(scope="module")
def kernel():
    """One for all notebooks, since loading the libraries takes as long as running one."""
    manager = AsyncKernelManager()
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda path: path.name)
def test_notebook_runs(path, tmp_path, kernel):
    notebook = nbformat.read(path, 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(f"%reset -f\nimport os\nos.chdir({str(tmp_path)!r})\ndel os"))
    NotebookClient(notebook, kernel, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("application/vnd.holoviews_exec.v0+json" in output.get("data", {}) for output in outputs)
    assert not any("Warning" in output.get("text", "") for output in outputs)


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_examples_run_and_links_exist(page, tmp_path, monkeypatch):
    text, names = page.read_text(encoding="utf-8"), {}
    shutil.copytree(INPUTS, tmp_path, dirs_exist_ok=True)
    shutil.copy(BUNDLED / "bfi.csv", tmp_path / "survey.csv")
    for name in ("emotion_diary", "two_waves", "ptsd_sample_1", "ptsd_sample_2"):
        shutil.copy(BUNDLED / f"{name}.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, names)
    for line in re.findall(r"^bueg (check .*|fit .*|compare .*|study .*--replications \d\d?\b.*)", text, re.MULTILINE):
        result = CliRunner().invoke(main, shlex.split(line, comments=True))
        assert result.exit_code == 0, result.output
    assert [link for link in re.findall(r"\]\((?!http)([^)#]+)", text) if not (page.parent / link).exists()] == []


def test_the_reference_is_that_of_the_docstrings():
    made = runpy.run_path(ROOT / "docs" / "make_reference.py")["page"]()
    assert (ROOT / "docs" / "reference.md").read_text(encoding="utf-8") == made, "Run python docs/make_reference.py"
    assert "\n\n\n" not in made  # a name without a docstring
