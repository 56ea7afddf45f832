"""Reading and checking a table step by step, before it is estimated."""

from ..data.check import ANSWERS, Data, prepare, survey
from ..data.choosing import choose_columns, split_list
from ..data.columns import Column, Kind
from ..data.errors import NeedsOptionError
from ..data.examples import EXAMPLES
from ..data.files.reading import SUFFIXES, TEXT, read_bytes
from ..data.limits import MAX_BYTES
from ..data.sample import Sample
from ..data.table import ByColumn, Cell, Cells, Names, as_names, as_table, by_column, check_known, for_column

__all__ = [
    "ANSWERS",
    "EXAMPLES",
    "MAX_BYTES",
    "SUFFIXES",
    "TEXT",
    "ByColumn",
    "Cell",
    "Cells",
    "Column",
    "Data",
    "Kind",
    "Names",
    "NeedsOptionError",
    "Sample",
    "as_names",
    "as_table",
    "by_column",
    "check_known",
    "choose_columns",
    "for_column",
    "prepare",
    "read_bytes",
    "split_list",
    "survey",
]
