// Dragging in the network pane. A node follows the pointer, and elsewhere a zoomed network does.
// The server hears only where a node ends up, through the figure's tags.
export default ({ figure }, event) => {
  const view = Bokeh.index.find_one(figure);
  const { x_scale, y_scale } = view.frame;
  const sources = figure.renderers.map((renderer) => renderer.data_source);
  const nodes = figure.renderers.find((renderer) => renderer.name === "nodes").data_source.data;

  if (event.event_name === "panstart") {
    const clearance = (node) =>
      Math.hypot(x_scale.compute(nodes.x[node]) - event.sx, y_scale.compute(nodes.y[node]) - event.sy) - nodes.size[node] / 2;
    const node = [...nodes.x.keys()].reduce((best, other) => (clearance(other) < clearance(best) ? other : best));
    view.dragged = { node: clearance(node) < 8 ? node : null, x: event.x, y: event.y };
    return;
  }
  if (!view.dragged) return;
  const { node } = view.dragged;
  if (node === null) {
    for (const [range, name] of [[figure.x_range, "x"], [figure.y_range, "y"]]) {
      const wanted = view.dragged[name] - event[name];
      const step = Math.min(Math.max(wanted, range.reset_start - range.start), range.reset_end - range.end);
      if (step) range.setv({ start: range.start + step, end: range.end + step });
    }
    return;
  }
  const [x, y] = [event.x, event.y].map((value) => Math.round(100 * Math.min(Math.max(value, -1), 1)) / 100);
  const [oldX, oldY] = [nodes.x[node], nodes.y[node]];
  for (const source of sources) {
    for (const end of ["", "0", "1"].filter((end) => `x${end}` in source.data)) {
      const [xs, ys] = [source.data[`x${end}`], source.data[`y${end}`]];
      xs.forEach((_, mark) => {
        if (xs[mark] === oldX && ys[mark] === oldY) [xs[mark], ys[mark]] = [x, y];
      });
    }
    source.change.emit();
  }
  if (event.event_name === "panend") figure.tags = [node, x, y, Date.now()];
};
