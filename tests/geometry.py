"""Measuring a drawn network."""

import numpy as np


def pixels(chart):
    """In a unit."""
    return chart.size[0] / (chart.x.end - chart.x.start)


def outer_radii(chart):
    """Of the nodes with their rings, in pixels."""
    rings = chart.layers.get("rings")
    return rings.data["radius"] + rings.data["width"] / 2 if rings else chart.layers["nodes"].data["size"] / 2


def through_nodes(chart, least):
    """The edges above this size that touch a third node."""
    nodes, edges = (chart.layers[name].data for name in ("nodes", "edges"))
    centres = np.column_stack([nodes["x"], nodes["y"]]) * pixels(chart)
    found = []
    for number, tip in enumerate(edges["tip"]):
        start, stop = (np.array([edges[f"x{end}"][number], edges[f"y{end}"][number]]) * pixels(chart) for end in "01")
        along = (centres - start) @ (stop - start) / np.sum((stop - start) ** 2)
        distance = np.linalg.norm(start + along[:, None] * (stop - start) - centres, axis=1)
        touched = (along > 1e-6) & (along < 1 - 1e-6) & (distance < outer_radii(chart) + edges["width"][number] / 2)
        if touched.any() and abs(float(tip.split(": ")[1].split()[0])) >= least:
            found.append(tip)
    return found
