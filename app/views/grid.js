// The browser's half of grid.py.
const shown = (cell) => (typeof cell !== "number" ? cell : cell >= 1000 ? "> 1,000" : cell.toFixed(3));

export function render({ model }) {
  const table = document.createElement("table");
  let boxes = [];
  let sorting = null;

  function mark() {
    const chosen = new Set(model.selected);
    boxes.forEach((box, row) => (box.checked = chosen.has(row)));
  }

  function addRow(body, cells, row) {
    const line = body.insertRow();
    const box = (boxes[row] = document.createElement("input"));
    Object.assign(box, { type: "radio", name: "row" });
    box.setAttribute("aria-label", `${cells[0]} – ${cells[1]}`);
    for (const cell of cells) line.insertCell().textContent = shown(cell);
    line.cells[0].prepend(box);
    line.onclick = (event) => event.target === box || box.click();
  }

  function draw() {
    const { headings, rows } = model.content;
    table.replaceChildren();
    const head = table.createTHead().insertRow();
    headings.forEach((heading, column) => {
      const button = document.createElement("button");
      button.textContent = heading + (sorting?.column === column ? (sorting.sign > 0 ? " ▲" : " ▼") : "");
      button.onclick = () => {
        sorting = { column, sign: sorting?.column === column ? -sorting.sign : 1 };
        draw();
        table.querySelectorAll("th button")[column].focus();
      };
      head.appendChild(document.createElement("th")).append(button);
    });
    const order = [...rows.keys()];
    if (sorting) {
      const words = new Intl.Collator(undefined, { numeric: true });
      const compare = (a, b) => (typeof a === "number" ? a - b : words.compare(a, b));
      order.sort((a, b) => sorting.sign * compare(rows[a][sorting.column], rows[b][sorting.column]));
    }
    const body = table.createTBody();
    boxes = [];
    for (const row of order) addRow(body, rows[row], row);
    mark();
  }

  table.onchange = () => model.send_msg([...boxes.keys()].filter((row) => boxes[row].checked));
  model.on("content", draw);
  model.on("selected", mark);
  draw();
  return table;
}
