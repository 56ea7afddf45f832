"""A result's tables as files."""

import os
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import pandas as pd

from .. import defaults
from ..classical.confirmatory import ConfirmatoryFit
from ..classical.point import PointNetwork
from ..classical.resampling import Bootstrap
from ..data.files.writing import write_atomically
from ..results.communities import Communities
from ..results.comparison import Comparison
from ..results.fit import Fit
from ..results.network import Network
from ..results.repeated import RepeatedFit
from ..results.spreadsheets import csv_bytes, excel_bytes
from ..wording import quoted
from .subject import Result, Subject

MATRIX = "network"  # the tables whose names end so have row names

Makers = dict[str, Callable[[], pd.DataFrame]]


def _settings_table(subject: Subject, fit: Fit | RepeatedFit) -> pd.DataFrame:
    """What the other tables rest on."""
    counts = (
        fit.counts._asdict()
        if isinstance(fit, RepeatedFit)
        else {"participants": sum(own.n for own in subject.fits.values())}
    )
    settings = {
        **({"data": subject.name} if subject.name else {}),
        **counts,
        "edges kept": subject.graph.rule_in_words,
        "level": subject.level,
        "method": subject.method or defaults.METHOD,
        **{name: value for name, value in fit.settings.items() if name != "codebook"},
    }
    return pd.DataFrame({"setting": list(settings), "value": [str(value) for value in settings.values()]})


def _of_network(subject: Subject, fit: Network) -> Makers:
    level, measure = subject.level, subject.measure_in(fit)
    members = None if subject.communities is None else subject.members
    return {
        "centrality": lambda: fit.centrality(fit.covering(subject.method), level, members),
        "relative_centrality": lambda: fit.centrality(None, level, members, relative=True).assign(
            minus="the average node"
        ),
        "edges": lambda: fit.edges(level),
        MATRIX: fit.network,
        "ranks": lambda: fit.ranks(measure, level, subject.members).assign(measure=measure),
        "differences": lambda: fit.differences(measure, level, subject.members).assign(measure=measure),
        "predictability": lambda: fit.predictability(level),
    }


def _of_fit(subject: Subject, fit: Fit) -> Makers:
    return _of_network(subject, fit) | {"descriptives": fit.descriptives, "redundancy": fit.redundancy}


def _of_repeated(subject: Subject, fit: RepeatedFit) -> Makers:
    """Each table has all networks, but for their matrices."""

    def stacked(name: str) -> pd.DataFrame:
        return fit.stacked(lambda network: _of_network(subject, network)[name]())

    makers: Makers = {name: partial(stacked, name) for name in _of_network(subject, fit.temporal) if name != MATRIX}
    makers |= {f"{name}_{MATRIX}": network.network for name, network in fit.networks.items()}
    return makers | {"descriptives": fit.descriptives}


def _stacked(subject: Subject, groups: Comparison, name: str) -> pd.DataFrame:
    tables = {group: _of_fit(subject, fit)[name]() for group, fit in groups.fits.items()}
    return pd.concat(tables, names=["group"]).reset_index(0).reset_index(drop=True)


def _of_groups(subject: Subject, groups: Comparison) -> Makers:
    level = subject.level
    members = subject.bridging(groups.nodes)
    makers: Makers = {
        "groups": lambda: groups.describe(level).assign(
            matrix=[f"group_{number + 1}_{MATRIX}" for number in range(len(groups.fits))]
        ),
        "group_overall": groups.overall,
        "group_edges": lambda: groups.edges(level),
        "group_centrality": lambda: groups.centrality(level, members),
        "group_total_strength": lambda: groups.total_strength(level),
    }
    if groups is subject.result:
        names = ("centrality", "edges", "ranks", "predictability", "descriptives", "redundancy")
        makers |= {name: partial(_stacked, subject, groups, name) for name in names}
    return makers | {f"group_{number}_{MATRIX}": fit.network for number, fit in enumerate(groups.fits.values(), 1)}


def _of_classical(subject: Subject, result: PointNetwork) -> Makers:
    members = None if subject.communities is None else subject.members_of(result.nodes)
    makers: Makers = {
        "edges": lambda: result.edges(subject.level),
        "centrality": lambda: result.centrality(subject.level, members),
        MATRIX: result.network,
    }
    if isinstance(result, Bootstrap):
        makers["stability"] = lambda: result.stability(communities=members).rename_axis("measure").reset_index()
        makers["case_dropping"] = lambda: result.case_dropping(communities=members)
    if isinstance(result, ConfirmatoryFit):
        makers["fit"] = result.indices
    return makers | ({"descriptives": result.descriptives} if result is subject.result else {})


def table_makers(subject: Subject) -> Makers:
    """Each table's name, and the function that gives it."""
    makers = _of_fit(subject, subject.fit) if subject.fit else {}
    if subject.repeated:
        makers |= _of_repeated(subject, subject.repeated)
    if subject.groups:
        makers |= _of_groups(subject, subject.groups)
    for number, result in enumerate(subject.classical, 1):
        kind = {Bootstrap: "bootstrap", ConfirmatoryFit: "confirmatory"}.get(type(result), "glasso")
        if f"{kind}_edges" in makers:
            kind += f"_{number}"
        start = "" if result is subject.result else f"{kind}_"
        makers |= {start + name: make for name, make in _of_classical(subject, result).items()}
    places = partial(pd.DataFrame, columns=["x", "y"])
    makers["nodes"] = lambda: (
        subject.members.rename_axis("node").reset_index().join(places(subject.places_of(subject.result)))
    )
    makers["notices"] = lambda: pd.DataFrame({"notice": subject.notices})
    if fit := subject.repeated or next(iter(subject.fits.values()), None):
        makers |= {"settings": partial(_settings_table, subject, fit), "codebook": fit.codebook.table}
    return makers


def all_tables(subject: Subject) -> dict[str, pd.DataFrame]:
    return {name: make() for name, make in table_makers(subject).items()}


def table_bytes(name: str, table: pd.DataFrame) -> bytes:
    return csv_bytes(table, index=name.endswith(MATRIX))


def workbook_bytes(tables: dict[str, pd.DataFrame]) -> bytes:
    return excel_bytes(tables, indexed=[name for name in tables if name.endswith(MATRIX)])


def table_files(subject: Subject, target: Path) -> dict[Path, bytes]:
    """One workbook, or a CSV file for each table in a folder."""
    tables = all_tables(subject)
    if target.suffix.lower() == ".xlsx":
        return {target: workbook_bytes(tables)}
    return {target / f"{name}.csv": table_bytes(name, table) for name, table in tables.items()}


def left_over(target: Path, files: Iterable[Path]) -> str:
    """A warning about a folder that holds an earlier analysis, of which these files do not replace every table."""
    others = sorted(path.name for path in set(target.glob("*.csv")) - set(files))
    if not others or not (target / "settings.csv").exists():
        return ""
    return f"'{target}' also holds {quoted(others)} from before. To keep two analyses apart, give each its own folder."


def write_tables(
    fit: Result,
    path: str | os.PathLike[str],
    method: str | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
    measure: str | None = None,
    comparison: Comparison | None = None,
    supplement: PointNetwork | Iterable[PointNetwork] = (),
) -> None:
    """Write the tables to one workbook if `path` ends in .xlsx, and otherwise as CSV files in that folder.

    network.csv is the matrix of kept edges as qgraph reads it, and nodes.csv has the communities and the layout. The
    arguments are those of `write_report`.
    """
    target = Path(path).expanduser()
    files = table_files(Subject(fit, method, level, communities, comparison, measure, supplement=supplement), target)
    if warning := left_over(target, files):
        warnings.warn(warning, stacklevel=2)
    if target not in files:
        target.mkdir(parents=True, exist_ok=True)
    for file, content in files.items():
        write_atomically(file, content)
