"""A network with the run that made it: its convergence, its burn-in and its length."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..compute.caching import cached_property
from ..compute.progress import Progress, reporting
from ..compute.workers import parallel_map
from ..data.codebook import Codebook
from ..mcmc.convergence import bulk_diagnostics, judge, tail_size, worst_of
from ..mcmc.draws import Draws, stored_count
from ..mcmc.length import complete, reach
from ..mcmc.run import Run
from ..models.model import Model
from ..networks.measures import SUMS, measures_of
from ..notice import Notice
from ..wording import in_words
from .conversions import summary_html, tree_of
from .network import DRAWN_NOTE, Network
from .notices import convergence_notice, network_notices
from .settings import Settings, whole_number
from .trace import Trace

if TYPE_CHECKING:
    from xarray import DataTree

OwnModel = TypeVar("OwnModel", bound=Model, covariant=True)
SHOWN_NODES = 5


def monitor_name(measure: str, node: str) -> str:
    """As the tables of diagnostics have it."""
    return f"{in_words(measure)} of {node}"


class Estimated(Network, Generic[OwnModel]):
    heading = "Network"

    def __init__(
        self,
        codebook: Codebook,
        settings: Settings,
        model: OwnModel,
        draws: Draws,
        data_notices: list[Notice],
        run: Run[Any] | None = None,
        workers: int | None = None,
        certainty: float | None = None,
    ) -> None:
        posterior = model.posterior(draws, settings["burn_in"], workers)
        super().__init__(codebook.items, posterior, codebook.descriptions, certainty, codebook.communities)
        self.codebook = codebook
        self.settings = settings
        self.model = model
        self.draws = draws
        self.data_notices = data_notices
        self.run = run  # a loaded fit has none, and cannot sample further
        self.workers = workers

    @property
    @abstractmethod
    def sample_in_words(self) -> str: ...

    @property
    @abstractmethod
    def kappa(self) -> float:
        """The factor by which the variances exceed those of complete normal data."""

    @abstractmethod
    def _over(self, run: Run[Any] | None, draws: Draws, settings: Settings) -> Self:
        """The same analysis with other draws."""

    @cached_property
    def converged(self) -> bool:
        """Whether log det K and every strength meet the limits on R-hat and the effective size."""
        return worst_of(self.draws, self.model.quantities, self.settings["burn_in"], self.workers).converged

    def _monitor_names(self) -> dict[str, list[str]]:
        monitored = self.model.quantities.monitored
        names = {name: [monitor_name(name, node) for node in self.nodes] for name in monitored if name in SUMS}
        names |= {"log_det": ["log det K"]} if "log_det" in monitored else {}
        symbol = self.model.prior.shrinkage
        return names | {"shrinkage": [symbol]} if symbol else names

    @cached_property
    def convergence(self) -> pd.DataFrame:
        """R-hat and the bulk effective size of each parameter that `converged` judges."""
        quantities, names = self.model.quantities, self._monitor_names()
        table = pd.DataFrame(judge(self.draws, quantities, self.settings["burn_in"], self.workers))
        table.insert(0, "parameter", [name for quantity in quantities.judged for name in names[quantity]])
        return table

    def _model_notices(self) -> list[Notice]:
        return []

    @property
    def notices(self) -> list[Notice]:
        """What was done to the data, and what to know before trusting the result."""
        warning = [] if self.converged else [convergence_notice(self.convergence, self.draws.sweeps)]
        return warning + self.data_notices + self._model_notices() + ([] if self.directed else network_notices(self))

    def _from(self, run: Run[Any] | None, draws: Draws, burn_in: int) -> Self:
        return self._over(run, draws, {**self.settings, "burn_in": burn_in, "draws": draws.sweeps - burn_in})

    def with_burn_in(self, burn_in: int, progress: Progress = None) -> Self:
        """A new fit over the same draws. If fewer than half of them would remain, the chains run on."""
        burn_in = whole_number("burn_in", burn_in, 0)
        run, draws = self.run, self.draws
        if run and 2 * (draws.sweeps - burn_in) < self.settings["draws"]:
            with reporting(progress, "Sampling") as report:
                run, draws = reach(run, burn_in, self.settings["draws"], self.workers, report)
        if stored_count(burn_in, draws.thin) >= stored_count(draws.sweeps, draws.thin):
            raise ValueError(f"A loaded fit cannot sample further, so its burn-in must stay below {draws.sweeps:,}.")
        return self._from(run, draws, burn_in)

    def with_length(self, burn_in: int, draws: int | None = None, progress: Progress = None) -> Self:
        """Exactly what `estimate` gives with this burn-in and these draws, reusing the sweeps that are there."""
        if self.run is None:
            raise ValueError("A loaded fit cannot sample further.")
        burn_in = whole_number("burn_in", burn_in, 0)
        draws = None if draws is None else whole_number("draws", draws, 1)
        with reporting(progress, "Sampling") as report:
            completed = complete(self.run, burn_in, draws, self.workers, report)
        fit = self._from(completed.run, completed.draws, burn_in)
        if completed.converged is not None:
            fit.converged = completed.converged
        return fit

    def shrinkage_trace(self) -> Trace:
        """λ, or τ for the horseshoe."""
        if (symbol := self.model.prior.shrinkage) is None:
            raise ValueError("The flat prior has no shrinkage parameter.")
        return Trace(symbol, self.draws.monitors["shrinkage"][0], 1, self.settings["burn_in"])

    def diagnostics(self) -> pd.DataFrame:
        """R-hat and effective sizes for each strength, log det K, λ or τ, and each edge.

        R-hat is NaN for a value that never moves, such as an edge that is 0 in every draw.
        """
        burn_in = self.settings["burn_in"]
        names: list[str] = []
        traces: list[Floats] = []
        for quantity, own in self._monitor_names().items():
            names += own
            traces += list(self.draws.monitors[quantity][:, burn_in:])
        names += self.edge_names()
        traces += list(self.draws.after("edges", burn_in))

        def diagnose(trace: Floats) -> tuple[float, ...]:
            return *bulk_diagnostics(trace), tail_size(trace)

        table = pd.DataFrame(parallel_map(diagnose, traces, self.workers), columns=["r_hat", "ess_bulk", "ess_tail"])
        table.insert(0, "parameter", names)
        return table

    def to_arviz(self) -> "DataTree":
        """The draws after burn-in as a DataTree for ArviZ: edges, the four measures, predictability and λ or τ."""
        burn_in = self.settings["burn_in"]
        shape = len(self.nodes), -1, self.settings["chains"]
        by_node = {measure: self.posterior.measure_draws(measure).reshape(shape) for measure in measures_of(self.pairs)}
        by_node["predictability"] = self.draws.after("predictability", burn_in)
        edge = self.weight_name.replace(" ", "_")
        draws = {edge: self.draws.after("edges", burn_in), **by_node}
        if self.model.prior.shrinkage:
            draws["shrinkage"] = self.draws.after("shrinkage", burn_in)[0]
        dimensions = {edge: "edge"} | dict.fromkeys(by_node, "node")
        return tree_of(draws, dimensions, {"edge": self.edge_names(), "node": self.nodes})

    def _title(self) -> str:
        kept = self.selection.kept
        size = f"{len(self.nodes)} nodes and {self.sample_in_words}"
        return f"{self.heading} of {size}, with {kept.sum():,} of {len(kept):,} edges kept ({self.rule_in_words})"

    def _run_line(self) -> str:
        settings = self.settings
        run = f"{settings['chains']} chains of {settings['draws']:,} draws after {settings['burn_in']:,} burn-in"
        verdict = "converged" if self.converged else "NOT converged"
        return f"{settings['prior']!r}, {run}, seed {settings['seed']}, κ = {self.kappa:.2f}, {verdict}"

    def __repr__(self) -> str:
        return "\n".join([self._title(), self._run_line(), *(f"Note: {notice}" for notice in self.notices)])

    def _repr_html_(self) -> str:
        strongest = self.one_centrality(None, None, defaults.LEVEL, None).nlargest(SHOWN_NODES, "estimate")
        paragraphs = [self._run_line(), f"The strongest nodes, with {defaults.LEVEL:.0%} intervals. {DRAWN_NOTE}"]
        return summary_html(
            self._title(), paragraphs, strongest[["node", "estimate", "lower", "upper", "drawn"]], self.notices
        )
