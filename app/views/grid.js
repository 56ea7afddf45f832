// The browser's half of grid.py.
const shown = (cell, small) => (typeof cell !== "number" ? cell : inWords(cell, small));

function inWords(number, small) {
  if (number >= 1e5) return "> 100,000";
  if (small && number !== 0) return number.toPrecision(3);
  return Math.abs(number) >= 100 ? Math.round(number).toLocaleString("en") : number.toFixed(3);
}

export function render({ model }) {
  const table = document.createElement("table");
  let boxes = [];
  let sorting = null;
  let small = []; // the columns whose numbers are all too small for three decimals

  function mark() {
    const chosen = new Set(model.selected);
    boxes.forEach((box, row) => (box.checked = chosen.has(row)));
  }

  function addRow(body, cells, row) {
    const line = body.insertRow();
    const box = (boxes[row] = document.createElement("input"));
    Object.assign(box, { type: "radio", name: "row" });
    box.setAttribute("aria-label", cells.slice(0, model.content.named_by).join(" – "));
    cells.forEach((cell, column) => (line.insertCell().textContent = shown(cell, small[column])));
    line.cells[0].prepend(box);
    line.onclick = (event) => event.target === box || box.click();
  }

  function draw() {
    const { headings, rows } = model.content;
    small = headings.map((_, column) => rows.every((cells) => Math.abs(cells[column]) < 0.02));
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

  table.onchange = () => model.send_msg(boxes.findIndex((box) => box.checked));
  model.on("content", draw);
  model.on("selected", mark);
  draw();
  return table;
}
