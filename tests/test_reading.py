"""Other forms of the same table give the same table, or a message."""

import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

import bueg_core as bueg
from bueg_core.data import limits
from bueg_core.data.check import prepare
from bueg_core.data.files.reading import read_bytes
from tests.paths import INPUTS


def table_of(text):
    return read_bytes(text.encode(), "survey.csv")


def assert_same(table, expected):
    pd.testing.assert_frame_equal(table.reset_index(drop=True), expected, check_dtype=False, check_column_type=False)


@settings(max_examples=150)
@given(
    separator=st.sampled_from([",", ";", "\t", "|", ", ", " ; "]),
    comma=st.booleans(),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    title=st.sampled_from([[], ["Sleep study"], ["Wave 2, spring", ""], ["sep=;"]]),
    blank=st.sampled_from(["", "NA", "n/a", " ", ".", "#N/A", "NULL"]),
    quoted=st.booleans(),
    trailing=st.booleans(),
    gap=st.integers(0, 81),
)
def test_text_files_as_people_save_them(separator, comma, ending, encoding, title, blank, quoted, trailing, gap):
    expected = pd.read_csv(INPUTS / "empty_cells.csv")
    quoted = (quoted or (comma and "," in separator)) and separator != " ; "

    def cell(value):
        text = (
            value
            if isinstance(value, str)
            else blank
            if np.isnan(value)
            else f"{value:g}".replace(".", "," if comma else ".")
        )
        return f'"{text}"' if quoted else text

    lines = [separator.join(map(cell, row)) + separator * trailing for row in [expected.columns, *expected.to_numpy()]]
    lines.insert(gap, "")
    assert_same(read_bytes(ending.join(title + lines).encode(encoding), "survey.csv"), expected)


def test_decimal_commas_in_every_column_and_aligned_spaces():
    rows = pd.DataFrame(np.random.default_rng(1).uniform(1, 9, (30, 3)).round(2), columns=["a b", "c", "d"])
    assert_same(table_of(rows.to_csv(sep=";", decimal=",", index=False)), rows)
    assert_same(table_of(rows.rename(columns={"a b": "a"}).to_string(index=False)), rows.rename(columns={"a b": "a"}))


def test_a_file_without_names_keeps_its_first_row(clean):
    table = table_of(clean.to_csv(index=False, header=False))
    assert (list(table), len(table)) == (["V1", "V2", "V3", "V4", "V5", "V6"], 80)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no data"),
        ("a,b,c\n", "no rows"),
        ("a\n1\n2\n", "no columns"),
        ("a,b,c\n1,2,3\n1,2\n4,5,6\n", "line 3"),
        ("a,b,c\n1,2,3\n1,2,3,4\n4,5,6\n", "line 3"),
        ("a,b\n1,2\n3,1\n2,6,5\n", "line 4"),
        ('a,b\n1,2\n"3,4\n5,6\n7,8\n', "quote|cells"),
    ],
)
def test_broken_text_is_refused_with_its_cause(text, words):
    with pytest.raises(bueg.DataError, match=words):
        table_of(text)


@given(
    st.binary(max_size=200) | st.text(',;\t "\n\r1.a-', max_size=60).map(str.encode),
    st.sampled_from(["csv", "xlsx", "xls", "sav", "dta", "rds"]),
)
@settings(max_examples=400)
def test_any_bytes_give_a_sample_or_a_data_error(raw, ending):
    try:
        assert len(prepare(read_bytes(raw, f"file.{ending}")).nodes) > 1
    except bueg.DataError as error:
        assert str(error).splitlines()[0].endswith((".", "?"))


def test_another_encoding_can_be_named(tmp_path):
    (tmp_path / "a.csv").write_bytes("тревога,сон\n1,2\n3,4\n".encode("cp1251"))
    assert list(bueg.read(tmp_path / "a.csv", encoding="cp1251")) == ["тревога", "сон"]
    for encoding in ("utf-8-sig", "nonsense"):
        with pytest.raises(bueg.DataError, match=f"cannot be read as {encoding}"):
            bueg.read(tmp_path / "a.csv", encoding=encoding)
    for encoding in ("utf-8", "utf-8-sig"):
        assert list(read_bytes("é,b\n1,2\n".encode("utf-8-sig"), "a.csv", encoding=encoding)) == ["é", "b"]


@pytest.mark.parametrize(("separator", "name"), [(":", ":"), (" ", "space"), ("\t", "\\t")])
def test_a_separator_can_be_named(separator, name, clean):
    assert_same(
        read_bytes(clean.to_csv(sep=separator, decimal=",", index=False).encode(), "a.txt", separator=name), clean
    )


def test_further_headers_and_a_header_among_the_rows(clean):
    header, *rows = clean.to_csv(index=False).splitlines()
    lines = [
        header,
        ",".join(["Antwort"] * 6),
        ",".join(f"How is {name}?" for name in clean),
        *rows[:9],
        header,
        *rows[9:],
    ]
    table = table_of("\n".join(lines))
    assert_same(table, clean)
    assert table.attrs["descriptions"]["focus"] == "How is focus?"


def test_workbook_with_a_title_a_second_sheet_and_numbers_as_text(clean, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx", engine="xlsxwriter") as writer:
        pd.DataFrame({"note": ["read me"], "by": ["us"]}).to_excel(writer, sheet_name="About", index=False)
        clean.astype({"focus": str}).to_excel(writer, sheet_name="Data", index=False, startrow=3, startcol=1)
        writer.sheets["Data"].write(1, 1, "Sleep study")
    table = bueg.read(tmp_path / "a.xlsx")
    assert_same(table, clean)
    assert "'Data'" in table.attrs["notices"][-1]
    assert list(bueg.read(tmp_path / "a.xlsx", sheet="About")) == ["note", "by"]
    with pytest.raises(bueg.DataError, match="'About' and 'Data'"):
        bueg.read(tmp_path / "a.xlsx", sheet="Sheet1")


def test_spss_and_stata_keep_labels_and_declared_missing_codes(tmp_path):
    coded = pd.read_csv(INPUTS / "missing_code_nine.csv").set_axis(list("abcdef"), axis=1)
    labels = {"column_labels": {"c": "Cannot focus"}, "variable_value_labels": {"a": {1: "never", 5: "always"}}}
    pyreadstat.write_sav(coded, tmp_path / "a.sav", missing_ranges={"c": [9]}, **labels)
    stata = coded.assign(c=coded["c"].astype(object).replace(9, "a"))
    pyreadstat.write_dta(stata, tmp_path / "a.dta", missing_user_values={"c": ["a"]}, **labels)
    for name in ("a.sav", "a.dta"):
        table = bueg.read(tmp_path / name)
        assert_same(table, coded.assign(c=coded["c"].replace(9, np.nan)))
        sample = prepare(table)
        assert sample.codebook.descriptions == {"c": "Cannot focus"}
        assert "3 in 'c'" in sample.notices[0]


def test_input_past_a_limit_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(limits.MAX_BYTES + 1))
    with xlsxwriter.Workbook(tmp_path / "sparse.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, 1)
        sheet.write(1_000_000, 16_000, 1)
    (tmp_path / "long.csv").write_text("a,b\n" + "1,2\n" * (limits.MAX_ROWS + 1))
    for name in ("big.csv", "packed.xlsx", "sparse.xlsx", "long.csv"):
        with pytest.raises(bueg.DataError, match="limit"):
            bueg.read(tmp_path / name)
    with pytest.raises(bueg.DataError, match="300 nodes"):
        bueg.estimate(np.random.default_rng(1).normal(size=(400, 301)))
