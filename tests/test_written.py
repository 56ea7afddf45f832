"""Files that LibreOffice and R wrote. tests/inputs/written/make.sh has the commands."""

import gzip

import numpy as np
import pandas as pd
import pytest

import bueg_core as bueg
from bueg_core.data.check import prepare
from bueg_core.data.limits import MAX_BYTES
from tests.paths import DOUBTFUL, WRITTEN

CLEAN = pd.read_csv(DOUBTFUL / "clean.csv")


@pytest.mark.parametrize("name", ["clean.ods", "clean.xls", "clean.xlsx", "plain.rds", "matrix.rds", "several.rda"])
def test_each_gives_the_clean_data(name):
    sample = prepare(WRITTEN / name)
    assert sample.nodes == list(CLEAN)
    np.testing.assert_array_equal(sample.values, CLEAN)


@pytest.mark.parametrize("name", ["haven.rds", "haven.sav", "haven.zsav", "haven.dta"])
@pytest.mark.parametrize("encoding", [None, "utf-8-sig"])
def test_havens_labels_and_missing_codes(name, encoding):
    sample = prepare(bueg.read(WRITTEN / name, encoding=encoding))
    np.testing.assert_array_equal(sample.values, CLEAN.assign(calm=CLEAN["calm"].mask(CLEAN.index < 2)))
    assert sample.codebook["calm"].description == "Gefühl: calm"
    assert dict(sample.codebook["calm"].labels)[5] == "Always"


def test_an_r_file_has_tables_to_choose_from():
    np.testing.assert_array_equal(bueg.read(WRITTEN / "several.rda", "waves$second"), CLEAN[40:])
    assert set(bueg.read(WRITTEN / "several.rda")["site"]) == {"Köln", "Zürich"}
    with pytest.raises(bueg.DataError, match="'factors'"):
        bueg.read(WRITTEN / "several.rda", "note")
    np.testing.assert_allclose(prepare(WRITTEN / "correlations.rds", n=100).correlations, CLEAN.corr())


def test_small_files_that_would_fill_the_memory_are_refused(tmp_path):
    (tmp_path / "packed.rds").write_bytes(gzip.compress(bytes(MAX_BYTES + 1), compresslevel=1))
    for path in (WRITTEN / "far_cell.ods", WRITTEN / "far_sheets.xls", tmp_path / "packed.rds"):
        with pytest.raises(bueg.DataError, match="limit"):
            bueg.read(path)
