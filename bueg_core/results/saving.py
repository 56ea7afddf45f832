"""`save` and `load`. docs/saved-files.md describes the format."""

import io
import json
import os
import zipfile
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from ..compute.arrays import Floats
from ..data.errors import DataError
from ..data.limits import MAX_NODES
from ..mcmc.draws import Draws, stored_count, stored_parameters
from ..models.gaussian.evidence import Evidence
from ..models.priors import PRIORS
from ..notice import Notice, Topic
from .files import replacing
from .fit import Fit
from .settings import MAX_CHAINS, Settings, check_length, whole_number

FORMAT = "bueg-fit"
FORMAT_VERSION = 2
SUFFIX = ".bueg"
MANIFEST = "manifest.json"
MANIFEST_BYTES = 20_000_000
HEADER_BYTES = 1024
Json = dict[str, Any]
EVIDENCE_ARRAYS = ("correlations", "edge_inflation", "node_inflation")


def write_fit(fit: Fit, file: BinaryIO) -> None:
    prior = fit.settings["prior"]
    manifest = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "written_by": version("bueg"),
        "nodes": fit.nodes,
        "descriptions": fit.descriptions,
        "notices": fit.data_notices,
        "topics": [notice.topic for notice in fit.data_notices],
        "settings": {**fit.settings, "prior": {"name": type(prior).__name__, **asdict(prior)}},
        "n": fit.n,
        "kappa": fit.kappa,
        "thin": fit.draws.thin,
    }
    arrays = {"stored": fit.draws.stored, "monitors": fit.draws.monitors}
    arrays |= {name: getattr(fit.evidence, name) for name in EVIDENCE_ARRAYS}
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1, default=str))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, np.ascontiguousarray(array), allow_pickle=False)


def save(fit: Fit, path: str | os.PathLike[str]) -> None:
    """Write a fit's draws and settings to one file. It holds no participant's answers."""
    with replacing(path) as file:
        write_fit(fit, file)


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


def _texts(items: Any) -> list[str]:
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError("a list of texts holds something else")
    return items


def _settings(stored: Json) -> Settings:
    prior = dict(stored["prior"])
    kind = {kind.__name__: kind for kind in PRIORS}[prior.pop("name")]
    settings: Any = {name: stored[name] for name in Settings.__annotations__} | {"prior": kind(**prior)}
    sweeps = whole_number("burn_in", stored["burn_in"], 0) + whole_number("draws", stored["draws"], 1)
    check_length(whole_number("chains", stored["chains"], 1, MAX_CHAINS), sweeps)
    whole_number("seed", stored["seed"], 0)
    return settings


def _version_1_topic(text: str, missing: str) -> Topic:
    """Version 1 has no topics. Its wording is fixed, and tells the two that the methods paragraph needs."""
    if text.startswith("Imputed"):
        return Topic.IMPUTED
    if text.startswith("Dropped") and missing == "drop":
        return Topic.INCOMPLETE_ROWS
    return Topic.SOURCE


def _notices(manifest: Json) -> list[Notice]:
    texts = _texts(manifest["notices"])
    if manifest["version"] == 1:
        topics = [_version_1_topic(text, manifest["settings"]["missing"]) for text in texts]
    else:
        topics = [Topic(name) for name in manifest["topics"]]
    return [Notice(topic, text) for topic, text in zip(topics, texts, strict=True)]


def _read(archive: zipfile.ZipFile) -> Fit:
    with archive.open(MANIFEST) as file:
        manifest = json.loads(file.read(MANIFEST_BYTES))
    if manifest["format"] != FORMAT:
        raise ValueError("it has another format")
    if whole_number("version", manifest["version"], 1) > FORMAT_VERSION:
        raise DataError(
            f"This fit was saved in format version {manifest['version']} by a newer BUEG, and this one reads up to "
            f"version {FORMAT_VERSION}. Upgrade BUEG to open it."
        )
    nodes, settings = _texts(manifest["nodes"]), _settings(manifest["settings"])
    p, thin = (
        whole_number("nodes", len(set(nodes)), max(len(nodes), 2), MAX_NODES),
        whole_number("thin", manifest["thin"], 1),
    )
    sweeps, chains = settings["burn_in"] + settings["draws"], settings["chains"]
    draws = Draws(
        _array(archive, "stored", (stored_parameters(p), stored_count(sweeps, thin), chains), np.float32),
        _array(archive, "monitors", (p + 2, sweeps, chains), np.float32),
        thin,
    )
    shapes = zip(EVIDENCE_ARRAYS, [(p, p), (p * (p - 1) // 2,), (p,)], strict=True)
    arrays = {name: _array(archive, name, shape, np.float64) for name, shape in shapes}
    evidence = Evidence(n=whole_number("n", manifest["n"], 3), kappa=float(manifest["kappa"]), **arrays)
    descriptions = {node: str(text) for node, text in manifest["descriptions"].items()}
    return Fit(nodes, settings, draws, evidence, descriptions, _notices(manifest))


def read_fit(file: Path | io.BytesIO) -> Fit:
    try:
        with zipfile.ZipFile(file) as archive:
            return _read(archive)
    except DataError:
        raise
    except Exception as error:  # damage can surface anywhere in the zip, JSON and array readers
        raise DataError(
            f"The file is damaged, or is not a saved BUEG fit ({error}). Use another copy, or estimate again."
        ) from error


def load(path: str | os.PathLike[str]) -> Fit:
    """Open a file that `save` wrote. Its tables are those of the fit that was saved."""
    file = Path(path).expanduser()
    if not file.is_file():
        raise DataError(f"There is no file '{file}'.")
    return read_fit(file)
