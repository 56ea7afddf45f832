"""The kinds of file that `read` takes."""

TEXT = (".csv", ".tsv", ".txt", ".dat", ".tab")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
STATISTICAL = (".sav", ".zsav", ".dta")
R_FILES = (".rds", ".rda", ".rdata")
SUFFIXES = TEXT + WORKBOOKS + STATISTICAL + R_FILES

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}

CODEBOOK_SUFFIXES = (".yaml", ".yml")
