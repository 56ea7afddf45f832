"""The parts of a saved file: manifests, settings and arrays. docs/saved-files.md describes the format."""

import json
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from importlib.metadata import version
from typing import Any

import numpy as np

from ..compute.arrays import Floats
from ..compute.triangle import edge_count
from ..data.codebook import Codebook
from ..data.codebook_file import as_codebook
from ..data.errors import DataError
from ..data.limits import MAX_NODES
from ..mcmc.draws import DTYPE, Draws, Quantities, by_name, stored_count
from ..mcmc.length import MAX_CHAINS, check_length
from ..models.gaussian.evidence import Evidence
from ..models.priors import PRIORS, kind_of
from ..notice import Notice, Topic
from .migrations import MIGRATIONS, Json
from .settings import Settings, whole_number

FIT, COMPARISON, REPEATED = FORMATS = ("bueg-fit", "bueg-comparison", "bueg-repeated")
FORMAT_VERSION = 4
MANIFEST = "manifest.json"
MANIFEST_BYTES = 20_000_000
HEADER_BYTES = 1024


def _texts(items: object) -> list[str]:
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError("a list of texts holds something else")
    return items


def notices_in(manifest: Json) -> list[Notice]:
    texts = _texts(manifest["notices"])
    return [Notice(Topic(topic), text) for topic, text in zip(manifest["topics"], texts, strict=True)]


def codebook_in(manifest: Json) -> Codebook:
    nodes, codebook = _texts(manifest["nodes"]), as_codebook(dict(manifest["codebook"]))
    if codebook.items != nodes:
        raise ValueError("its codebook has other nodes")
    whole_number("nodes", len(set(nodes)), max(len(nodes), 2), MAX_NODES)
    return codebook


def plain_settings(settings: Mapping[str, Any]) -> Json:
    """A subclass of a prior is saved as the prior that it derives from, whose kernel it ran."""
    kind, given = kind_of(settings["prior"]), settings["codebook"]
    prior = {"name": kind.__name__} | {field.name: getattr(settings["prior"], field.name) for field in fields(kind)}
    return {**settings, "prior": prior, "codebook": given and given.to_dict()}


def settings_in(stored: Json, names: Iterable[str] = Settings.__annotations__) -> Any:
    prior = dict(stored["prior"])
    kind = PRIORS[prior.pop("name")]
    whole_number("seed", stored["seed"], 0)
    book = stored["codebook"] and as_codebook(dict(stored["codebook"]))
    return {name: stored[name] for name in names} | {"prior": kind(**prior), "codebook": book}


@dataclass(frozen=True)
class Folder:
    """`path` is empty, or ends in a slash."""

    archive: zipfile.ZipFile
    path: str = ""

    def __truediv__(self, name: object) -> "Folder":
        return Folder(self.archive, f"{self.path}{name}/")

    def write_manifest(self, kind: str, notices: list[Notice], content: Json) -> None:
        heading = {"format": kind, "version": FORMAT_VERSION, "written_by": version("bueg")}
        told = {"notices": notices, "topics": [notice.topic for notice in notices]}
        self.archive.writestr(self.path + MANIFEST, json.dumps(heading | told | content, indent=1, default=str))

    def manifest(self) -> Json:
        """In the present version."""
        with self.archive.open(self.path + MANIFEST) as file:
            manifest = json.loads(file.read(MANIFEST_BYTES))
        if whole_number("version", manifest["version"], 1) > FORMAT_VERSION:
            raise DataError(
                f"This fit was saved in format version {manifest['version']} by a newer BUEG, and this one reads up to "
                f"version {FORMAT_VERSION}. Upgrade BUEG to open it."
            )
        if manifest["format"] not in FORMATS:
            raise ValueError("it has another format")
        for earlier in range(manifest["version"], FORMAT_VERSION):
            manifest = MIGRATIONS[earlier](manifest)
        return manifest

    def write_array(self, name: str, *parts: Floats) -> None:
        """As `np.save` of the parts' concatenation, which would double the memory."""
        first = parts[0]
        header = {"descr": first.dtype.str, "fortran_order": False, "shape": (sum(map(len, parts)), *first.shape[1:])}
        with self.archive.open(f"{self.path}{name}.npy", "w", force_zip64=True) as member:
            np.lib.format.write_array_header_1_0(member, header)
            for part in parts:
                member.write(np.ascontiguousarray(part).data.cast("B"))

    def array(self, name: str, *shape: int, dtype: type = np.float64) -> Floats:
        member = self.archive.getinfo(f"{self.path}{name}.npy")
        largest = np.prod(shape) * np.dtype(dtype).itemsize + HEADER_BYTES
        if member.compress_type != zipfile.ZIP_STORED or member.file_size > largest:
            raise ValueError(f"{name} has the wrong size")
        with self.archive.open(member) as file:
            array = np.lib.format.read_array(file, allow_pickle=False)
            if file.read(1) or array.shape != shape or array.dtype != dtype or not np.isfinite(array).all():
                raise ValueError(f"{name} has the wrong shape or values")
        return array

    def write_draws(self, draws: Draws) -> None:
        self.write_array("stored", *draws.stored.values())
        self.write_array("monitors", *draws.monitors.values())

    def draws(self, quantities: Quantities, settings: Settings, thin: object) -> Draws:
        """Each member holds its quantities in the model's order."""
        thin, chains = whole_number("thin", thin, 1), whole_number("chains", settings["chains"], 1, MAX_CHAINS)
        sweeps = whole_number("burn_in", settings["burn_in"], 0) + whole_number("draws", settings["draws"], 1)
        check_length(chains, sweeps)
        stored = self.array("stored", sum(quantities.stored.values()), stored_count(sweeps, thin), chains, dtype=DTYPE)
        monitors = self.array("monitors", sum(quantities.monitored.values()), sweeps, chains, dtype=DTYPE)
        return Draws(by_name(stored, quantities.stored), by_name(monitors, quantities.monitored), sweeps, thin)

    def write_evidence(self, evidence: object) -> None:
        """Its arrays. Its numbers go into a manifest."""
        for name, value in vars(evidence).items():
            if isinstance(value, np.ndarray):
                self.write_array(name, value)

    def evidence(self, nodes: int, numbers: Json) -> Evidence:
        return Evidence(
            n=whole_number("n", numbers["n"], 3),
            correlations=self.array("correlations", nodes, nodes),
            kappa=float(numbers["kappa"]),
            edge_inflation=self.array("edge_inflation", edge_count(nodes)),
            node_inflation=self.array("node_inflation", nodes),
            design_effect=float(numbers.get("design_effect", 1)),
        )
