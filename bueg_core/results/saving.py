"""`save` and `load`. docs/saved-files.md describes the format."""

import io
import json
import os
import zipfile
from dataclasses import fields
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from ..compute.arrays import Floats
from ..compute.triangle import edge_count
from ..data.codebook_file import as_codebook
from ..data.errors import DataError, refusing
from ..data.files.writing import replacing
from ..data.limits import MAX_NODES
from ..mcmc.draws import DTYPE, Draws, by_name, stored_count
from ..mcmc.length import MAX_CHAINS, check_length
from ..models.gaussian.evidence import Evidence
from ..models.gaussian.model import GaussianModel
from ..models.priors import PRIORS, Prior, kind_of
from ..notice import Notice, Topic
from .comparison import Comparison
from .descriptives import STATISTICS
from .fit import Fit
from .groups import MOST_GROUPS
from .migrations import MIGRATIONS, Json
from .settings import Settings, whole_number
from .view import View, checked_view

FORMAT, COMPARISON_FORMAT = "bueg-fit", "bueg-comparison"
FORMAT_VERSION = 3
SUFFIX = ".bueg"
MANIFEST = "manifest.json"
MANIFEST_BYTES = 20_000_000
HEADER_BYTES = 1024
EVIDENCE_ARRAYS = ("correlations", "edge_inflation", "node_inflation")


def _prior_settings(prior: Prior) -> Json:
    """A subclass is saved as the prior that it derives from, whose kernel it ran."""
    kind = kind_of(prior)
    return {"name": kind.__name__} | {field.name: getattr(prior, field.name) for field in fields(kind)}


def _write_stacked(archive: zipfile.ZipFile, name: str, parts: list[Floats]) -> None:
    """As `np.save` of the parts' concatenation, which would double the memory."""
    first = parts[0]
    header = {"descr": first.dtype.str, "fortran_order": False, "shape": (sum(map(len, parts)), *first.shape[1:])}
    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
        np.lib.format.write_array_header_1_0(member, header)
        for part in parts:
            member.write(np.ascontiguousarray(part).data.cast("B"))


def _write_manifest(archive: zipfile.ZipFile, folder: str, kind: str, notices: list[Notice], content: Json) -> None:
    heading = {"format": kind, "version": FORMAT_VERSION, "written_by": version("bueg")}
    told = {"notices": notices, "topics": [notice.topic for notice in notices]}
    archive.writestr(folder + MANIFEST, json.dumps(heading | told | content, indent=1, default=str))


def _write_fit(archive: zipfile.ZipFile, folder: str, fit: Fit, view: View) -> None:
    given = fit.settings["codebook"]
    manifest = {
        "nodes": fit.nodes,
        "codebook": fit.codebook.to_dict(),
        "descriptives": None if fit.moments is None else fit.moments.tolist(),
        "settings": {
            **fit.settings,
            "prior": _prior_settings(fit.settings["prior"]),
            "codebook": given and given.to_dict(),
        },
        "n": fit.n,
        "kappa": fit.kappa,
        "design_effect": fit.evidence.design_effect,
        "thin": fit.draws.thin,
        "certainty": fit.certainty,
        "view": view._asdict(),
    }
    _write_manifest(archive, folder, FORMAT, fit.data_notices, manifest)
    _write_stacked(archive, f"{folder}stored", list(fit.draws.stored.values()))
    _write_stacked(archive, f"{folder}monitors", list(fit.draws.monitors.values()))
    for name in EVIDENCE_ARRAYS:
        _write_stacked(archive, folder + name, [getattr(fit.evidence, name)])


def write_result(result: Fit | Comparison, file: BinaryIO, view: View | None = None) -> None:
    """The nodes' places go with it, since a loaded fit lacks the data that they come from."""
    view = view or (result if isinstance(result, Fit) else result.largest).view
    view = view._replace(places=view.places or result.places.tolist())
    with zipfile.ZipFile(file, "w") as archive:
        if isinstance(result, Fit):
            _write_fit(archive, "", result, view)
            return
        content = {"by": result.by, "groups": list(result.fits), "seed": result.seed, "person": result.person}
        _write_manifest(archive, "", COMPARISON_FORMAT, result.notices, content)
        for number, fit in enumerate(result.fits.values()):
            _write_fit(archive, f"{number}/", fit, view)
        _write_stacked(archive, "corrections", [result.corrections])
        if result.overlaps is not None:
            _write_stacked(archive, "overlaps", [result.overlaps])


def save(fit: Fit | Comparison, path: str | os.PathLike[str]) -> None:
    """Write the draws and settings of a fit, or of a comparison, to one file. It holds no participant's row."""
    if not isinstance(fit, Fit | Comparison):
        raise ValueError("This saves the results of `estimate` and `compare_groups`. For others, use `write_tables`.")
    with replacing(path) as file:
        write_result(fit, file)


def _array(archive: zipfile.ZipFile, name: str, shape: tuple[int, ...], dtype: type) -> Floats:
    member = archive.getinfo(f"{name}.npy")
    if (
        member.compress_type != zipfile.ZIP_STORED
        or member.file_size > np.prod(shape) * np.dtype(dtype).itemsize + HEADER_BYTES
    ):
        raise ValueError(f"{name} has the wrong size")
    with archive.open(member) as file:
        array = np.lib.format.read_array(file, allow_pickle=False)
        if file.read(1) or array.shape != shape or array.dtype != dtype or not np.isfinite(array).all():
            raise ValueError(f"{name} has the wrong shape or values")
    return array


def _named(archive: zipfile.ZipFile, name: str, sizes: dict[str, int], sweeps: int, chains: int) -> dict[str, Floats]:
    """The quantities of one member, which holds them in the model's order."""
    return by_name(_array(archive, name, (sum(sizes.values()), sweeps, chains), DTYPE), sizes)


def _texts(items: object) -> list[str]:
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError("a list of texts holds something else")
    return items


def _settings(stored: Json) -> Settings:
    prior = dict(stored["prior"])
    kind = PRIORS[prior.pop("name")]
    settings: Any = {name: stored[name] for name in Settings.__annotations__} | {"prior": kind(**prior)}
    settings["codebook"] = stored["codebook"] and as_codebook(dict(stored["codebook"]))
    sweeps = whole_number("burn_in", stored["burn_in"], 0) + whole_number("draws", stored["draws"], 1)
    check_length(whole_number("chains", stored["chains"], 1, MAX_CHAINS), sweeps)
    whole_number("seed", stored["seed"], 0)
    return settings


def _manifest(archive: zipfile.ZipFile, folder: str) -> Json:
    with archive.open(folder + MANIFEST) as file:
        manifest = json.loads(file.read(MANIFEST_BYTES))
    if manifest["format"] not in (FORMAT, COMPARISON_FORMAT):
        raise ValueError("it has another format")
    if whole_number("version", manifest["version"], 1) > FORMAT_VERSION:
        raise DataError(
            f"This fit was saved in format version {manifest['version']} by a newer BUEG, and this one reads up to "
            f"version {FORMAT_VERSION}. Upgrade BUEG to open it."
        )
    for earlier in range(manifest["version"], FORMAT_VERSION):
        manifest = MIGRATIONS[earlier](manifest)
    return manifest


def _notices(manifest: Json) -> list[Notice]:
    texts = _texts(manifest["notices"])
    return [Notice(Topic(topic), text) for topic, text in zip(manifest["topics"], texts, strict=True)]


def _read_fit(archive: zipfile.ZipFile, folder: str) -> Fit:
    manifest = _manifest(archive, folder)
    nodes = _texts(manifest["nodes"])
    codebook = as_codebook(dict(manifest["codebook"]))
    if codebook.items != nodes:
        raise ValueError("its codebook has other nodes")
    count = whole_number("nodes", len(set(nodes)), max(len(nodes), 2), MAX_NODES)
    settings = _settings(manifest["settings"])
    evidence = Evidence(
        n=whole_number("n", manifest["n"], 3),
        correlations=_array(archive, f"{folder}correlations", (count, count), np.float64),
        kappa=float(manifest["kappa"]),
        edge_inflation=_array(archive, f"{folder}edge_inflation", (edge_count(count),), np.float64),
        node_inflation=_array(archive, f"{folder}node_inflation", (count,), np.float64),
        design_effect=float(manifest["design_effect"]),
    )
    model = GaussianModel(settings["prior"], evidence)
    thin = whole_number("thin", manifest["thin"], 1)
    sweeps = settings["burn_in"] + settings["draws"]
    stored = _named(archive, f"{folder}stored", model.quantities.stored, stored_count(sweeps, thin), settings["chains"])
    monitors = _named(archive, f"{folder}monitors", model.quantities.monitored, sweeps, settings["chains"])
    fit = Fit(codebook, settings, model, Draws(stored, monitors, sweeps, thin), _notices(manifest))
    fit.view = checked_view(manifest["view"], count)
    if manifest["descriptives"] is not None:
        fit.moments = np.array(manifest["descriptives"], float).reshape(count, len(STATISTICS))
    return fit.with_certainty(manifest["certainty"])


def _read_comparison(archive: zipfile.ZipFile, manifest: Json) -> Comparison:
    count = whole_number("groups", len(set(manifest["groups"])), max(len(manifest["groups"]), 2), MOST_GROUPS)
    fits = {group: _read_fit(archive, f"{number}/") for number, group in enumerate(manifest["groups"])}
    (nodes,) = {tuple(fit.nodes) for fit in fits.values()}
    person, overlaps = manifest["person"], None
    if person is not None:
        overlaps = _array(archive, "overlaps", (edge_count(count), 2, edge_count(len(nodes))), np.float64)
    corrections = _array(archive, "corrections", (count, 2, edge_count(len(nodes))), np.float64)
    seed = whole_number("seed", manifest["seed"], 0)
    return Comparison(
        str(manifest["by"]), fits, seed, _notices(manifest), corrections, person and str(person), overlaps
    )


def read_result(file: Path | io.BytesIO) -> Fit | Comparison:
    cause = "The file is damaged, or is not a saved BUEG fit"
    with refusing(cause, "Use another copy, or estimate again."), zipfile.ZipFile(file) as archive:
        manifest = _manifest(archive, "")
        return _read_fit(archive, "") if manifest["format"] == FORMAT else _read_comparison(archive, manifest)


def load(path: str | os.PathLike[str]) -> Fit | Comparison:
    """Open a file that `save` wrote. Its tables are those of the result that was saved."""
    file = Path(path).expanduser()
    if not file.is_file():
        raise DataError(f"There is no file '{file}'.")
    return read_result(file)
