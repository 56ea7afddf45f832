"""The stated limits on input."""

from .errors import DataError

MAX_NODES = 300
MAX_ROWS = 1_000_000
MAX_FILE_COLUMNS = 20_000
MAX_BYTES = 200_000_000
MAX_SHEET_CELLS = 50_000_000
MAX_LATENT_CELLS = 30_000_000
MAX_COVARIATE_TERMS = 200  # a categorical covariate has one for each category but the first
FEWEST_ROWS = 3
FEWEST_UNITS = 10  # that rows can be nested in
MAX_REPEATED_NODES = 60
MAX_PERSONS = 20_000
MAX_REPEATED_ANSWERS = 5_000_000  # occasions times items


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise DataError(
            f"{what} is {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES // 10**6} MB. "
            "Save only the columns that you need, as CSV."
        )


def check_shape(rows: int, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise DataError(f"The data have more rows than the limit of {MAX_ROWS:,}. Analyse a random sample of them.")
    if columns > MAX_FILE_COLUMNS:
        raise DataError(
            f"The data have {columns:,} columns, and the limit is {MAX_FILE_COLUMNS:,} in a table and {MAX_NODES} in "
            "a network. Keep only the columns that you need, with a row for each participant."
        )


def check_cells(rows: int, columns: int) -> None:
    check_shape(rows, columns)
    if rows * columns > MAX_SHEET_CELLS:
        raise DataError(
            f"The file is past the limit of {MAX_SHEET_CELLS:,} cells. Save only the columns that you need."
        )


def check_repeated(persons: int, occasions: int, nodes: int) -> None:
    if nodes > MAX_REPEATED_NODES:
        raise DataError(
            f"The limit for repeated measures is {MAX_REPEATED_NODES} items, and there are {nodes}. Choose fewer "
            "columns."
        )
    if persons > MAX_PERSONS or occasions * nodes > MAX_REPEATED_ANSWERS:
        raise DataError(
            f"The limits for repeated measures are {MAX_PERSONS:,} persons and {MAX_REPEATED_ANSWERS:,} answers, and "
            f"there are {persons:,} and {occasions * nodes:,}. Analyse a random sample of the persons."
        )
