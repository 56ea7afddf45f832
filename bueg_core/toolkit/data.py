"""Reading and checking a table step by step, before it is estimated."""

from ..data.answers import categories
from ..data.cells import Cell, plain_cells
from ..data.check import Data, column_names, examine, prepare, sample_of, series_of
from ..data.choosing import choose_columns, join_list, split_list
from ..data.codebook import KINDS, OCCASION_ROLES, Role, scale_in_words
from ..data.codebook_file import as_codebook, parse_codebook
from ..data.columns import Column, Kind
from ..data.doubts import Choice, Doubt, DoubtError, doubts_in_words
from ..data.examined import Rows
from ..data.examples import EXAMPLES, TIMING, example_items
from ..data.files.formats import CODEBOOK_SUFFIXES, R_FILES, SEPARATORS, STATISTICAL, SUFFIXES, TEXT
from ..data.files.reading import read_bytes
from ..data.labels import MOST_LABELS, label_sets
from ..data.limits import MAX_BYTES, check_size
from ..data.matrices import DIAGONAL_CHOICES
from ..data.options import Options, codebook_for
from ..data.repeated.series import Series
from ..data.sample import Sample
from ..data.table import as_table, check_known

__all__ = [
    "CODEBOOK_SUFFIXES",
    "DIAGONAL_CHOICES",
    "EXAMPLES",
    "KINDS",
    "MAX_BYTES",
    "MOST_LABELS",
    "OCCASION_ROLES",
    "R_FILES",
    "SEPARATORS",
    "STATISTICAL",
    "SUFFIXES",
    "TEXT",
    "TIMING",
    "Cell",
    "Choice",
    "Column",
    "Data",
    "Doubt",
    "DoubtError",
    "Kind",
    "Options",
    "Role",
    "Rows",
    "Sample",
    "Series",
    "as_codebook",
    "as_table",
    "categories",
    "check_known",
    "check_size",
    "choose_columns",
    "codebook_for",
    "column_names",
    "doubts_in_words",
    "examine",
    "example_items",
    "join_list",
    "label_sets",
    "parse_codebook",
    "plain_cells",
    "prepare",
    "read_bytes",
    "sample_of",
    "scale_in_words",
    "series_of",
    "split_list",
]
