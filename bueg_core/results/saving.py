"""`save` and `load`, and what each kind of result puts into its file."""

import io
import os
import zipfile
from pathlib import Path
from typing import BinaryIO, TypeAlias

import numpy as np

from ..compute.triangle import edge_count
from ..data.errors import DataError, refusing
from ..data.files.writing import replacing
from ..data.repeated.series import Counts
from ..models.gaussian.evidence import Evidence
from ..models.gaussian.model import GaussianModel
from ..models.repeated.evidence import SlopeEvidence
from ..models.repeated.model import NETWORKS, TEMPORAL, model_of
from ..notice import Topic
from .archive import COMPARISON, FIT, REPEATED, Folder, codebook_in, notices_in, plain_settings, settings_in
from .comparison import Comparison
from .descriptives import STATISTICS
from .fit import Fit
from .groups import MOST_GROUPS
from .migrations import Json
from .repeated import RepeatedFit, RepeatedNetwork, side_by_side
from .settings import REPEATED_SETTINGS, whole_number
from .view import View, checked_view

Savable: TypeAlias = Fit | Comparison | RepeatedFit
SUFFIX = ".bueg"


def _described(fit: Fit | RepeatedFit, view: View) -> Json:
    return {
        "nodes": fit.nodes,
        "codebook": fit.codebook.to_dict(),
        "descriptives": None if fit.moments is None else fit.moments.tolist(),
        "settings": plain_settings(fit.settings),
        "certainty": fit.certainty,
        "view": view._asdict(),
    }


def _write_fit(folder: Folder, fit: Fit, view: View) -> None:
    numbers = {"n": fit.n, "kappa": fit.kappa, "design_effect": fit.evidence.design_effect, "thin": fit.draws.thin}
    folder.write_manifest(FIT, fit.data_notices, _described(fit, view) | numbers)
    folder.write_draws(fit.draws)
    folder.write_evidence(fit.evidence)


def _read_fit(folder: Folder) -> Fit:
    manifest = folder.manifest()
    codebook, settings = codebook_in(manifest), settings_in(manifest["settings"])
    count = len(codebook.items)
    model = GaussianModel(settings["prior"], folder.evidence(count, manifest))
    draws = folder.draws(model.quantities, settings, manifest["thin"])
    fit = Fit(codebook, settings, model, draws, notices_in(manifest))
    fit.view = checked_view(manifest["view"], count)
    if manifest["descriptives"] is not None:
        fit.moments = np.array(manifest["descriptives"], float).reshape(count, len(STATISTICS))
    return fit.with_certainty(manifest["certainty"])


def _write_comparison(folder: Folder, result: Comparison, view: View) -> None:
    content = {"by": result.by, "groups": list(result.fits), "seed": result.seed, "person": result.person}
    folder.write_manifest(COMPARISON, result.notices, content)
    for number, fit in enumerate(result.fits.values()):
        _write_fit(folder / number, fit, view)
    folder.write_array("corrections", result.corrections)
    if result.overlaps is not None:
        folder.write_array("overlaps", result.overlaps)


def _read_comparison(folder: Folder) -> Comparison:
    manifest = folder.manifest()
    count = whole_number("groups", len(set(manifest["groups"])), max(len(manifest["groups"]), 2), MOST_GROUPS)
    fits = {group: _read_fit(folder / number) for number, group in enumerate(manifest["groups"])}
    (nodes,) = {tuple(fit.nodes) for fit in fits.values()}
    person, edges = manifest["person"], edge_count(len(nodes))
    overlaps = None if person is None else folder.array("overlaps", edge_count(count), 2, edges)
    corrections, seed = folder.array("corrections", count, 2, edges), whole_number("seed", manifest["seed"], 0)
    return Comparison(
        str(manifest["by"]), fits, seed, notices_in(manifest), corrections, person and str(person), overlaps
    )


def _write_repeated(folder: Folder, fit: RepeatedFit, view: View) -> None:
    networks = {
        name: {"n": own.n, "kappa": own.kappa, "draws": own.settings["draws"], "thin": own.draws.thin}
        for name, own in fit.networks.items()
    }
    notices = [notice for notice in fit.data_notices if notice.topic is not Topic.NAMED_PERSONS]
    folder.write_manifest(REPEATED, notices, _described(fit, view) | fit.counts._asdict() | {"networks": networks})
    folder.write_array("affinity", fit.temporal.affinity)
    folder.write_array("between_shares", fit.between_shares)
    for name, network in fit.networks.items():
        (folder / name).write_draws(network.draws)
        (folder / name).write_evidence(network.model.evidence)


def _evidence_of(name: str, folder: Folder, nodes: int, numbers: Json) -> SlopeEvidence | Evidence:
    if name != TEMPORAL:
        return folder.evidence(nodes, numbers)
    arrays = {part: folder.array(part, nodes, nodes) for part in ("slopes", "errors", "earlier", "residual")}
    return SlopeEvidence(n=whole_number("n", numbers["n"], 3), kappa=float(numbers["kappa"]), **arrays)


def _read_repeated(folder: Folder) -> RepeatedFit:
    manifest = folder.manifest()
    codebook, settings = codebook_in(manifest), settings_in(manifest["settings"], REPEATED_SETTINGS)
    count, networks = len(codebook.items), {}
    if tuple(manifest["networks"]) not in (NETWORKS, NETWORKS[:-1]):
        raise ValueError("it has other networks")
    for name, numbers in manifest["networks"].items():
        own = settings | {"draws": numbers["draws"], "ordinal": False}
        model = model_of(_evidence_of(name, folder / name, count, numbers), settings["prior"])
        draws = (folder / name).draws(model.quantities, own, numbers["thin"])
        networks[name] = RepeatedNetwork(codebook, own, model, draws, [])
    return RepeatedFit(
        side_by_side(networks, folder.array("affinity", edge_count(count))),
        settings,
        Counts(*(whole_number(name, manifest[name], 1) for name in Counts._fields)),
        notices_in(manifest),
        np.array(manifest["descriptives"], float).reshape(count, len(STATISTICS)),
        folder.array("between_shares", count),
        view=checked_view(manifest["view"], count),
    ).with_certainty(manifest["certainty"])


def write_result(result: Savable, file: BinaryIO, view: View | None = None) -> None:
    """The nodes' places go with it, since a loaded fit lacks the data that they come from."""
    view = view or (result.largest if isinstance(result, Comparison) else result).view
    view = view._replace(places=view.places or result.places.tolist())
    with zipfile.ZipFile(file, "w") as archive:
        if isinstance(result, Fit):
            _write_fit(Folder(archive), result, view)
        elif isinstance(result, Comparison):
            _write_comparison(Folder(archive), result, view)
        else:
            _write_repeated(Folder(archive), result, view)


def read_result(file: Path | io.BytesIO) -> Savable:
    cause = "The file is damaged, or is not a saved BUEG fit"
    with refusing(cause, "Use another copy, or estimate again."), zipfile.ZipFile(file) as archive:
        folder = Folder(archive)
        if (kind := folder.manifest()["format"]) == FIT:
            return _read_fit(folder)
        return _read_comparison(folder) if kind == COMPARISON else _read_repeated(folder)


def save(fit: Savable, path: str | os.PathLike[str]) -> None:
    """Write the draws and settings of a fit, a comparison or repeated measures to one file. It holds no one's row."""
    if not isinstance(fit, Savable):
        raise ValueError(
            "This saves the whole result of `estimate`, `compare_groups` or `estimate_repeated`. For others, use "
            "`write_tables`."
        )
    with replacing(path) as file:
        write_result(fit, file)


def load(path: str | os.PathLike[str]) -> Savable:
    """Open a file that `save` wrote. Its tables are those of the result that was saved."""
    file = Path(path).expanduser()
    if not file.is_file():
        raise DataError(f"There is no file '{file}'.")
    return read_result(file)
