import zipfile

import numpy as np
import pandas as pd
import pytest

import bueg_core as bueg
from bueg_core.report.references import references
from tests.paths import INPUTS
from tests.reporting import methods_paragraph


@pytest.fixture(scope="module")
def markup():
    return bueg.estimate(INPUTS / "markup_names.csv", seed=1)


def test_spreadsheets_hold_names_as_text_and_no_formula(markup, tmp_path):
    bueg.write_tables(markup, tmp_path / "tables.xlsx")
    bueg.write_tables(markup, tmp_path / "tables")
    with zipfile.ZipFile(tmp_path / "tables.xlsx") as book:
        assert not any(b"<f" in book.read(name) for name in book.namelist() if "worksheets/sheet" in name)
    matrix = pd.read_excel(tmp_path / "tables.xlsx", "network", index_col=0, engine="calamine")
    pd.testing.assert_frame_equal(matrix, markup.network(), check_dtype=False)
    for path in (tmp_path / "tables").iterdir():
        cells = pd.read_csv(path, header=None, dtype=str).stack().dropna()
        assert not cells.str.match(r"[=+@]|-\D").any()
    assert "'=1+1" in list(pd.read_csv(tmp_path / "tables" / "network.csv", index_col=0))


def test_the_methods_paragraph_follows_the_settings():
    fit = bueg.estimate(
        INPUTS / "empty_cells.csv", prior=bueg.Lasso(fixed=4), ordinal=True, draws=50, burn_in=70, seed=9
    )
    text = methods_paragraph(fit, "shift", 0.9)
    assert all(
        words in text
        for words in [
            "λ fixed at 4",
            "copula",
            "imputed",
            "seed 9",
            "burn-in of 70",
            "did not meet",
            "90% intervals",
            "shift",
        ]
    )
    assert [reference.split(",")[0] for reference in references(text) if reference[:5] not in ("Blond", "Jones")] == [
        "Christensen",
        "Haslbeck",
        "Jongerling",
        "Opsahl",
        "Robinaugh",
        "Wang",
    ]


def test_other_libraries_and_the_notebook_get_the_same_fit(markup):
    graph, edges = markup.to_networkx(), markup.edges().query("kept")
    assert list(graph) == markup.nodes
    assert [graph.edges[a, b]["weight"] for a, b in zip(edges["node_a"], edges["node_b"], strict=True)] == list(
        edges["estimate"]
    )
    assert graph.number_of_edges() == len(edges)
    np.testing.assert_allclose(
        markup.to_arviz()["posterior"]["partial_correlation"].mean(["chain", "draw"]), markup.edges()["mean"], atol=1e-5
    )
    assert "<b>worry" not in markup.with_burn_in(10)._repr_html_()
    assert "&amp; *time*" in markup._repr_html_() or "=1+1" in markup._repr_html_()
