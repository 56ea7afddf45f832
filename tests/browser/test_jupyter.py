import os
import sys

import nbformat
from playwright.sync_api import expect

from tests.browser.driving import Visitor, server

CELLS = [
    "import bueg_core as bueg\nfrom bueg_app import explorer\ndata = bueg.load_example('symptoms')",
    "bueg.plots.centrality(bueg.estimate(data, seed=1))",
    "explorer(data)",
]


def test_plots_and_the_explorer_work_in_jupyterlab(browser, tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(
        nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)), metadata=kernel),
        tmp_path / "a.ipynb",
    )
    folders = {name: str(tmp_path / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--IdentityProvider.token=test",
        "--expose-app-in-browser",
    ]
    offline = [
        "--LabApp.news_url=",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with server(sys.executable, "-m", "jupyterlab", *options, *offline, cwd=tmp_path, env=os.environ | folders) as lab:
        visitor = Visitor(browser, f"{lab.url}lab/tree/a.ipynb?token=test", size=(1700, 1700))
        page = visitor.page
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(page.locator(".jp-Cell").nth(1).locator("canvas").first).to_be_visible()
        visitor.sees("headline", "10 nodes, 500 participants, adaptive prior")
        visitor.choose("Prior", "Horseshoe")
        visitor.sees("headline", "horseshoe prior")
        visitor.choose("Node", "worry")
        visitor.sees("pane-density", "Edges of worry")
        assert [
            fault for fault in visitor.faults if fault.startswith("http") and ".css" not in fault
        ] == []  # Panel asks for a few styles, and does without
        visitor.leave()
