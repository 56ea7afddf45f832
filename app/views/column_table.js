// The browser's half of column_table.py. Users' text is only ever set as text or as a value.
const MOST_ROWS = 400;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function render({ model }) {
  const search = element("input", { type: "search", placeholder: "Find a column", ariaLabel: "Find a column" });
  const table = element("table");
  const rest = element("p");
  let lines = new Map();
  let outline = "";

  function newLine(name, roles) {
    const send = (field, value) => model.send_msg({ name, field, value });
    const box = (field, label) => {
      const input = element("input", { className: field, ariaLabel: `${label} of ${name}` });
      input.oninput = () => (input.typing = true);
      input.onchange = () => ((input.typing = false), send(field, input.value));
      input.onblur = () => (input.typing = false);
      return input;
    };
    const line = {
      tick: element("input", { type: "checkbox", ariaLabel: name }),
      role: element("select", { ariaLabel: `Role of ${name}` }, ...roles.map(([value, text]) => new Option(text, value))),
      reason: element("small"),
      scale: element("span"),
      shape: element("small"),
      order: element("button", { textContent: "Order", ariaLabel: `Order the answers of ${name}` }),
      codes: box("codes", "Missing codes"),
      community: box("community", "Community"),
      description: box("description", "Description"),
    };
    line.tick.onchange = () => send("role", line.tick.checked ? "item" : "left out");
    line.role.onchange = () => send("role", line.role.value);
    line.order.onclick = () => send("order", "");
    const cell = (className, ...parts) => element("td", { className }, ...parts);
    const answers = [cell("answers", line.scale, line.shape), cell("", line.order), cell("", line.codes)];
    line.row = element(
      "tr",
      {},
      cell("name", element("label", { title: name }, line.tick, name)),
      cell("", line.role, line.reason),
      ...(model.content.has_answers ? answers : []),
      cell("", line.community),
      cell("wide", line.description),
    );
    return line;
  }

  function fill(line, row) {
    line.tick.checked = row.role === "item";
    line.role.value = row.role;
    line.reason.textContent = row.reason;
    line.scale.textContent = line.scale.title = row.scale;
    line.shape.textContent = row.shape;
    line.order.hidden = !row.can_order;
    line.row.className = row.in_doubt ? "doubt" : row.role === "left out" ? "out" : "";
    for (const field of ["codes", "community", "description"]) if (!line[field].typing) line[field].value = row[field];
    line.description.title = row.description;
  }

  // The rows stay while only their values change, so that the focus and the scrolling stay too.
  function draw() {
    const { rows, roles, has_answers } = model.content;
    const wanted = search.value.toLowerCase();
    const found = rows.filter((row) => `${row.name} ${row.description}`.toLowerCase().includes(wanted));
    const shown = found.slice(0, MOST_ROWS);
    const now = JSON.stringify([has_answers, shown.map((row) => row.name)]);
    if (now !== outline) {
      outline = now;
      lines = new Map(shown.map((row) => [row.name, newLine(row.name, roles)]));
      const headings = ["Node", "Role", ...(has_answers ? ["Answers", "", "Missing codes"] : []), "Community", "Description"];
      const head = element("tr", {}, ...headings.map((textContent) => element("th", { textContent })));
      table.replaceChildren(element("thead", {}, head), element("tbody", {}, ...[...lines.values()].map((line) => line.row)));
    }
    for (const row of shown) fill(lines.get(row.name), row);
    search.hidden = rows.length <= 30 && !wanted;
    rest.textContent = found.length > shown.length ? `${found.length - shown.length} more. Find them by name.` : "";
  }

  search.oninput = draw;
  model.on("content", draw);
  model.on("msg:custom", draw);
  draw();
  return element("div", {}, search, element("div", { className: "frame" }, table), rest);
}
