"""The report, and the tables that go with it."""

import re
import shutil
import subprocess

import bokeh.document
import bokeh.io.doc
import docx
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import stats

import bueg_core as bueg
from bueg_app.cli import main
from bueg_core.data.examples import BUNDLED
from bueg_core.report.cells import bounded, equation, number
from bueg_core.report.document import Figure, Paragraph, Table
from bueg_core.report.references import REFERENCES
from bueg_core.report.subject import Subject
from bueg_core.report.writing import document_of
from tests.paths import INPUTS
from tests.reporting import methods_paragraph, report_html


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"It needs {programs} on PATH.")


def prose(report):
    return " ".join(block.text for block in report.blocks if isinstance(block, Paragraph))


@pytest.fixture(scope="module")
def ocd():
    return bueg.estimate(bueg.load_example("ocd_depression"), seed=1)


@pytest.fixture(scope="module")
def subjects(ocd, clean):
    rows = clean.assign(arm=np.arange(80) % 2)
    model = bueg.confirm(clean, [("worry", "focus")], correlation="spearman")
    samples = {
        f"Sample {number}": bueg.Correlations(pd.read_csv(BUNDLED / f"ptsd_sample_{number}.csv", index_col=0), 900)
        for number in range(1, 5)
    }
    noise = np.random.default_rng(1).normal(size=(60, 2))
    return {
        "ocd": Subject(
            ocd, supplement=bueg.bootstrap(bueg.load_example("ocd_depression"), 20, correlation="polychoric")
        ),
        "all": Subject(
            bueg.estimate(clean),
            "edge_weights",
            0.9,
            comparison=bueg.compare_groups(rows, "arm"),
            supplement=[model, bueg.ebic_glasso(clean)],
        ),
        "groups": Subject(bueg.compare_groups(samples, seed=1), sensitivity=False),
        "model": Subject(model),
        "noise": Subject(bueg.estimate(noise, seed=1), supplement=bueg.ebic_glasso(noise), measure="bridge_strength"),
    }


@pytest.mark.parametrize("name", ["ocd", "all", "groups", "model", "noise"])
def test_figures_tables_and_works_are_numbered_and_cited(name, subjects):
    report = document_of(subjects[name])
    labels = [block.label for block in report.blocks if isinstance(block, Figure | Table) and block.label]
    assert sorted(labels) == sorted(set(re.findall(r"(?:Figure|Table) S?\d+", prose(report))))
    for series in ("Figure ", "Table ", "Figure S"):
        numbers = [int(label.removeprefix(series)) for label in labels if label.removeprefix(series).isdigit()]
        assert numbers == list(range(1, len(numbers) + 1))
    methods = " ".join(block.text for block in report.blocks if getattr(block, "style", "") == "methods")
    cited = set(re.findall(r"\(([A-Z][^()]*, \d{4})\)", methods))
    assert {REFERENCES[citation] for citation in cited} == {
        block.text for block in report.blocks if getattr(block, "style", "") == "reference"
    }
    assert not re.search(r"\bnan\b|node_a|\bTrue\b|\b1 edges", prose(report))


def test_the_prose_has_the_tables_numbers(ocd, subjects):
    text, edges = prose(document_of(subjects["ocd"])), ocd.edges()
    top, bridges = edges.loc[edges["estimate"].idxmax()], ocd.ranks("bridge_strength", communities="codebook")
    interval = f"{top['estimate']:.2f} [{top['lower']:.2f}, {top['upper']:.2f}]".replace("0.", ".")
    assert f"obresist – compresis ({interval})" in text
    assert f"we kept {edges['kept'].sum()} (" in text
    assert f"first was obdistress (probability {bridges['p_top'].max():.0%})" in text
    assert "led by sad – obdistress" in text  # the published study's main bridge
    assert f"explained {ocd.predictability()['estimate'].mean():.0%} of" in text
    assert "OCD (obtime, obinterfer," in text
    assert re.search(r"The 5 priors kept \d+ to \d+ edges", text)
    groups = document_of(subjects["groups"])
    pairs = next(block for block in groups.blocks if getattr(block, "title", "") == "Each pair of groups")
    assert len(pairs.cells) == len(next(figure for figure in groups.figures if figure.key == "differences").charts) == 6
    assert (number(-0.001), bounded(-0.304), equation("p", 1e-5), bounded(1.0)) == ("0.00", "−.30", "p < .001", "1.00")


def test_the_html_report_leaves_the_current_document_alone(ocd):
    """On a server, that is the page of whichever visitor is being answered meanwhile."""
    page = bokeh.document.Document()
    theme = page.theme
    with bokeh.io.doc.patch_curdoc(page):
        report_html(ocd)
    assert page.theme is theme
    assert not page.session_destroyed_callbacks


def test_the_methods_tell_the_papers_parts_from_the_projects(ocd, clean):
    assert "BUEG itself adds the prior, the rule for keeping edges, the centrality intervals" in methods_paragraph(ocd)
    text = methods_paragraph(bueg.estimate(clean, prior=bueg.Lasso(), robust=False), "paper", sensitivity=False)
    assert "also the source of the prior, the rule for keeping edges and the centrality intervals" in text
    assert "BUEG itself adds the rank intervals," in text
    assert "sensitivity" not in text


@needs("soffice", "pdftotext")
def test_libreoffice_prints_the_word_file_and_names_stay_text(tmp_path):
    rows = pd.read_csv(INPUTS / "markup_names.csv")
    rows = rows.rename(columns={rows.columns[-1]: "</w:t>{ DATE }\x0b"})
    fit = bueg.estimate(rows, seed=1)
    bueg.write_report(fit, tmp_path / "a.docx", name="<w:p/>.csv")
    file = docx.Document(tmp_path / "a.docx")
    assert [cell.text for cell in file.tables[0].columns[0].cells][1:] == [
        node.replace("\x0b", "\ufffd") for node in fit.nodes
    ]
    assert not file.element.xpath("//w:fldSimple | //w:instrText | //w:hyperlink")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", "a.docx"], cwd=tmp_path, check=True)
    text = subprocess.run(["pdftotext", "a.pdf", "-"], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert all(words in text for words in ("Data: <w:p/>.csv", "Figure 1. The estimated network", "=1+1", "References"))
    assert len(file.inline_shapes) == len(re.findall(r"^\f?Figure S?\d+\. [A-Z]\w* [a-z]", text, re.MULTILINE)) == 7
    assert "<b>worry" not in report_html(fit).partition("<body>")[2].partition("<script")[0]


@needs("Rscript")
def test_r_reads_the_network_and_draws_it(ocd, tmp_path):
    bueg.write_tables(ocd, tmp_path)
    script = """
    network <- as.matrix(read.csv("network.csv", row.names = 1)); nodes <- read.csv("nodes.csv")
    drawn <- qgraph::qgraph(network, groups = nodes$community, layout = as.matrix(nodes[c("x", "y")]))
    cat(length(drawn$Edgelist$weight), any(drawn$Edgelist$directed), qgraph::centrality(drawn)$OutDegree)
    """
    found = subprocess.run(
        ["Rscript", "-e", script], cwd=tmp_path, capture_output=True, text=True, check=True
    ).stdout.split()
    assert found[:2] == [str(ocd.selection.kept.sum()), "FALSE"]
    np.testing.assert_allclose(np.array(found[2:], float), ocd.centrality()["drawn"][:26], atol=1e-5)
    assert (tmp_path / "Rplots.pdf").stat().st_size > 5000


def test_descriptives_are_of_the_given_answers_and_outlast_saving(tmp_path):
    rows = pd.read_csv(INPUTS / "empty_cells.csv")
    bueg.save(bueg.estimate(rows, draws=50).with_burn_in(100), tmp_path / "a.bueg")
    table = bueg.load(tmp_path / "a.bueg").descriptives()
    assert list(table) == ["node", "description", "community", "n", "mean", "sd", "skew", "min", "max"]
    for row in table.itertuples():
        own = stats.describe(rows[row.node].dropna(), bias=False)
        assert row[4:] == pytest.approx((own.nobs, own.mean, own.variance**0.5, own.skewness, *own.minmax))
    assert bueg.estimate(bueg.Correlations(rows.corr(), 80)).descriptives()["mean"].isna().all()


def test_a_reworded_item_is_the_one_redundant_pair():
    rng = np.random.default_rng(1)
    rows = pd.DataFrame(rng.normal(size=(800, 8)) + 0.8 * rng.normal(size=(800, 1))).add_prefix("x")
    fit = bueg.estimate(rows.assign(again=rows["x3"] + 0.6 * rng.normal(size=800)), seed=1)
    table, w = fit.redundancy(), fit.network().abs()
    assert table.query("redundant")[["node_a", "node_b"]].to_numpy().tolist() == [["x3", "again"]]
    for a, b, overlap in table[["node_a", "node_b", "overlap"]].to_numpy():
        shared = sum(w[a][node] * w[b][node] for node in w)
        assert overlap == pytest.approx((shared + w[a][b]) / (min(w[a].sum(), w[b].sum()) + 1 - w[a][b]))


def test_the_command_writes_the_report_its_figures_and_a_supplement(tmp_path):
    words = [
        "fit",
        INPUTS / "clean.csv",
        "--supplement",
        "spearman",
        "--report",
        tmp_path / "r.html",
        "--out",
        tmp_path / "t",
    ]
    result = CliRunner().invoke(main, list(map(str, [*words, "--figures", tmp_path, "--format", "eps", "--width", 9])))
    assert result.exit_code == 0, result.output
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "from Spearman correlations" in page
    assert page.count("<b>Figure ") == len(list(tmp_path.glob("figure_*.eps")))
    assert {"bootstrap_stability.csv", "descriptives.csv"} <= {path.name for path in (tmp_path / "t").iterdir()}
