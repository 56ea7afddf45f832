"""Charts of one parameter's draws."""

import math

import numpy as np

from .. import defaults
from ..compute.arrays import Floats
from ..models.model import Model
from ..models.priors import RatePrior
from ..networks import selection
from ..networks.summaries import NEGLIGIBLE, describe
from ..results.estimated import Estimated
from ..results.network import Network
from ..results.trace import Trace
from .chart import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE,
    RED,
    SERIES,
    Axis,
    Chart,
    Key,
    areas,
    boxes,
    covering,
    lines,
    points,
    segments,
)

TRACE_POINTS = 250
BINS = 120
SMOOTHER = np.exp(-0.5 * (np.arange(-6, 7) / 2) ** 2)


def density(draws: Floats, low: float, high: float, total: int | None = None) -> tuple[Floats, Floats]:
    """A smoothed histogram, mirrored at its ends so that a fold at 0 stays sharp. `total` counts draws left out too."""
    counts, ends = np.histogram(draws, BINS, (low, high))
    heights = np.convolve(np.pad(counts, 6, "symmetric"), SMOOTHER / SMOOTHER.sum(), "valid")
    return (ends[:-1] + ends[1:]) / 2, heights / (total or len(draws)) / (ends[1] - ends[0])


def trace_chart(trace: Trace, y: Axis | None = None) -> Chart:
    """All chains of one parameter, thinned for drawing."""
    step = -(-len(trace.values) // TRACE_POINTS)
    sweeps, values = trace.sweeps[::step], trace.values[::step]
    chains, (r_hat, size) = values.shape[1], trace.diagnostics()
    y = y or covering(trace.kept, np.quantile(values, [0.002, 0.998]), label="Value")
    layers = {
        "burn-in": boxes(0, y.start, trace.burn_in, y.end, PALE),
        "chains": lines(
            [sweeps] * chains, list(values.T), np.resize(SERIES, chains), 0.8 if len(sweeps) > 120 else 1.6, 0.65
        ),
    }
    verdict = "the value never moves" if np.isnan(r_hat) else f"R-hat {r_hat:.3f}, effective size {size:,.0f}"
    legend = [Key(f"burn-in ({trace.burn_in:,})", PALE, "box"), Key(verdict, mark="text")]
    return Chart(
        f"{chains} chains of {trace.name}",
        Axis(0, max(len(trace.values) * trace.thin - 1, 1), "Sweep"),
        y,
        layers,
        legend,
    )


def trace(fit: Network, a: str | None = None, b: str | None = None, measure: str | None = None) -> Chart:
    """The chains of the edge between two nodes, of one node's centrality, or with no node, of λ or τ."""
    if a is not None:
        return trace_chart(fit.node_trace(a, measure) if b is None else fit.edge_trace(a, b))
    if not isinstance(fit, Estimated):
        raise ValueError("Name a node, or the two ends of an edge.")
    return trace_chart(fit.shrinkage_trace())


def _verdict(fit: Network, edge: int) -> str:
    evidence = fit.selection.evidence[edge]
    if evidence == selection.NEGLIGIBLE:
        return f"{evidence}: {fit.posterior.p_negligible[edge]:.1%} below {NEGLIGIBLE}"
    return f"{evidence}: sign {fit.posterior.description.p_sign[edge]:.1%} certain"


def edge_density(fit: Network, a: str, b: str, level: float = defaults.LEVEL) -> Chart:
    """One edge's posterior, its interval and its mass at 0."""
    index, chains = fit.edge_index(a, b), fit.edge_trace(a, b)
    draws = chains.kept.ravel()
    estimate, lower, upper = fit.posterior.edge_interval(level).at(index)
    x = covering(np.quantile(draws, [0.0005, 0.9995]), lower, upper, 0, label=fit.weight_name.capitalize())
    grid, heights = density(draws[draws != 0], x.start, x.end, len(draws))
    at_zero, top = float(np.mean(draws == 0)), max(heights.max(), 1 / (x.end - x.start))
    colour, spike = RED if draws.mean() < 0 else BLUE, top * at_zero / max(at_zero, 1 - at_zero)
    layers = {
        "density": areas([grid], [heights], colour, 0.45),
        "zero": segments(0, 0, 0, [1.1 * top, spike], [GREY, ORANGE], [0.8, 5]),
        "intervals": segments(lower, -0.08 * top, upper, -0.08 * top, INK, 3),
        "estimates": points(estimate, -0.08 * top, INK, 9, tip=f"{estimate:.3f} [{lower:.3f}, {upper:.3f}]"),
    }
    legend = [
        Key(f"{estimate:.3f}, {100 * level:g}% interval {lower:.3f} to {upper:.3f}"),
        Key(_verdict(fit, index), mark="text"),
    ]
    if at_zero:
        legend.append(Key(f"exactly 0: {at_zero:.0%}", ORANGE))
    return Chart(f"Posterior of {chains.name}", x, Axis(-0.17 * top, 1.1 * top, "Density", {}), layers, legend)


def folding_inflation(draws: Floats) -> float:
    return float(np.mean(abs(draws), dtype=float) - abs(np.mean(draws, dtype=float)))


def folding_chart(name: str, draws: Floats, label: str = "Partial correlation") -> Chart:
    """The paper's Figure 1: absolute values fold the draws at 0 (left), and a shift keeps their shape (right)."""
    mode = float(describe(np.sort(draws)[None]).mode[0])
    move, free = abs(mode) - mode, draws[draws != 0]
    reach = 1.1 * max(abs(np.quantile(draws, [0.001, 0.999]) + np.array([[0], [move]])).max(), 0.01)
    grid, original = density(free, -reach, reach, len(draws))
    half, folded = density(abs(free), 0, 2 * reach, len(draws))
    inside, apart = half <= reach, 2.3 * reach
    moved = abs(grid + move) <= reach
    top = 1.08 * max(folded.max(), original.max(), 1 / reach)
    xs, ys = (
        [grid, half[inside], grid + apart, (grid + move)[moved] + apart],
        [original, folded[inside], original, original[moved]],
    )
    colours, tick = [GREY, ORANGE, GREY, GREEN], float(f"{0.6 * reach:.1g}")
    layers = {
        "areas": areas(xs, ys, colours, 0.35),
        "curves": lines(xs, ys, colours, 1.5),
        "zero": segments([0, apart], 0, [0, apart], top, GREY, 0.8),
    }
    ticks = {centre + value: f"{value:g}" for centre in (0.0, apart) for value in (-tick, 0, tick)}
    legend = [
        Key("draws", GREY, "box"),
        Key("folded", ORANGE, "box"),
        Key("shifted", GREEN, "box"),
        Key(f"folding adds {folding_inflation(draws):.4f}", mark="text"),
    ]
    return Chart(
        f"Fold or shift: {name}",
        Axis(-reach, apart + reach, label, ticks),
        Axis(0, top, "Density", {}),
        layers,
        legend,
    )


def telling_edge(fit: Network, node: str | None = None) -> tuple[str, str]:
    """A small negative edge whose draws straddle 0, where folding shows best. It can be one of `node`'s own."""
    edges = fit.edges()
    about = fit.posterior.description
    z = edges["estimate"] / edges["sd"].clip(lower=1e-9)
    at_zero = 1 - about.positive - about.negative
    distance = (z + 1).abs() + 2 * at_zero + np.where(z >= 0, 2, 0)  # from an edge one SD below 0, with no spike
    if node is not None:
        distance = distance[(edges["node_a"] == node) | ((edges["node_b"] == node) & (not fit.directed))]
    row = edges.loc[distance.idxmin()]
    return row["node_a"], row["node_b"]


def shift_demo(fit: Network, a: str | None = None, b: str | None = None) -> Chart:
    """The paper's Figure 1 on one edge's own draws; with one node or none, on a small negative edge."""
    chains = fit.edge_trace(*(telling_edge(fit, a) if a is None or b is None else (a, b)))
    return folding_chart(chains.name, chains.kept.ravel(), fit.weight_name.capitalize())


def hyperprior(fit: Estimated[Model]) -> Chart:
    """λ's hyperprior against its posterior, on a log scale and to the same height."""
    prior = fit.settings["prior"]
    if not isinstance(prior, RatePrior):
        raise ValueError(f"The {prior.label} prior has no λ.")
    draws, centre = np.log10(fit.shrinkage_trace().kept.ravel()), math.log10(prior.fixed or prior.shape / prior.rate)
    low, high = math.floor(min(draws.min(), centre - 1.5)), math.ceil(max(draws.max(), centre + 0.7))
    grid, heights = density(draws, draws.min() - 0.02, draws.max() + 0.02)
    wide = np.linspace(low, high, 200)
    log_prior = prior.shape * math.log(10) * wide - prior.rate * 10**wide
    layer = areas([grid], [heights / heights.max()], BLUE, 0.8)
    legend = [Key(f"posterior, λ ≈ {10 ** np.median(draws):.3g}", BLUE, "box")]
    if prior.fixed is None:
        curves = [np.exp(log_prior - log_prior.max()), heights / heights.max()]
        layer = areas([wide, grid], curves, [GREY, BLUE], [0.3, 0.8])
        legend.insert(0, Key("hyperprior", "#D7DADD", "box"))
    ticks = {float(power): f"{10.0**power:g}" for power in range(low, high + 1, 1 + (high - low) // 6)}
    return Chart("λ", Axis(low, high, ticks=ticks), Axis(0, 1.05, ticks={}), {"areas": layer}, legend, (420, 220))
