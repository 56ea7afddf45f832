// The browser's half of header.py.
const PING_MS = 5000;
const PATIENCE_MS = 20000;

// Bokeh's menus follow their model before they are drawn. A value that comes in between would throw, and the rest of
// that update would be lost. It now goes to a stand-in, and drawing reads the model.
function allowEarlyValues() {
  const view = Bokeh.Models.get("Select").prototype.default_view.prototype;
  const connect = view.connect_signals;
  view.connect_signals = function () {
    this.input_el ??= document.createElement("select");
    connect.call(this);
  };
}
allowEarlyValues();

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function tabs(model) {
  const list = element("nav", { role: "tablist", ariaLabel: "Pages" });
  const buttons = model.pages.map((page) => {
    const onclick = () => model.send_msg({ page });
    return element("button", { role: "tab", textContent: page, onclick });
  });
  list.append(...buttons);
  moveByArrows(list);
  const mark = () => buttons.forEach((button) => (button.ariaSelected = String(button.textContent === model.page)));
  model.on("page", () => {
    mark();
    scrollTo(0, 0);
  });
  mark();
  return list;
}

// The server says what the address is. Back and Forward tell it of an earlier one.
function followAddress(model) {
  let arriving = true;
  const withoutMoves = (query) => query.replace(/[?&]moved=[^&]*/, "").replace(/^&/, "?");
  function write() {
    if (model.query !== location.search) {
      const isStep = !arriving && model.is_step && withoutMoves(model.query) !== withoutMoves(location.search);
      history[isStep && !gesture.hasSlid ? "pushState" : "replaceState"](null, "", location.pathname + model.query);
      gesture.hasSlid = gesture.isSlide; // a whole drag is one step
    }
    arriving = false;
  }
  model.on("query", () => setTimeout(write)); // once is_step has arrived too
  addEventListener("popstate", () => model.send_msg({ query: location.search }));
  write();
}

// Once the server answers again, a reload brings back what the address says.
function watchConnection(model, view) {
  const words =
    "The connection to BUEG is lost, so this page cannot change. It comes back by itself, with your settings. " +
    "Your file comes back too, unless BUEG itself was stopped.";
  const notice = element("dialog", { className: "lost", oncancel: (event) => event.preventDefault() });
  notice.append(element("p", { role: "alert", textContent: words }));
  let isClosed = false;
  let unanswered = null;
  const show = () => notice.open || notice.showModal();
  view.model.document.on_event("connection_lost", () => ((isClosed = true), show()));
  model.on("msg:custom", ({ pong }) => {
    if (!pong) return;
    unanswered = null;
    notice.close();
  });
  const ping = () => {
    unanswered ??= Date.now();
    if (!isClosed) model.send_msg({ ping: true });
  };
  setInterval(() => (isClosed || unanswered === null ? ping() : Date.now() - unanswered > PATIENCE_MS && show()), PING_MS);
  setInterval(async () => {
    if (!notice.open || !navigator.onLine) return;
    const probe = fetch("static/js/bokeh.min.js", { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(1500) });
    if (await probe.then((answer) => answer.ok, () => false)) notice.open && location.reload();
  }, 2000);
  return notice;
}

function sharing(model) {
  const [note, code, link] = [element("p"), element("img", { alt: "QR code of the link" }), element("a")];
  const close = element("button", { textContent: "Close", onclick: () => box.close() });
  const box = element("dialog", { className: "share", ariaLabel: "Share" }, note, code, element("p", {}, link), close);
  model.on("msg:custom", ({ share }) => {
    if (!share) return;
    note.textContent = share.note;
    link.textContent = link.href = share.link;
    code.hidden = !share.code;
    if (share.code) code.src = share.code;
    box.showModal();
  });
  const onclick = () => model.send_msg({ share: location.origin + location.pathname });
  return [element("button", { className: "tool", textContent: "Share", onclick }), box];
}

// On a narrow screen the settings are folded away. The sidebar's style reads this variable.
function settingsButton(model) {
  const button = element("button", { className: "tool settings", textContent: "Settings", ariaExpanded: "false" });
  function unfold(open) {
    button.ariaExpanded = String(open);
    document.documentElement.style.setProperty("--settings", open ? "flex" : "none");
    if (open) button.getRootNode().host.parentNode.host.scrollIntoView();
  }
  function offer() {
    button.hidden = !model.has_settings;
    if (button.hidden) unfold(false);
  }
  button.onclick = () => unfold(button.ariaExpanded !== "true");
  model.on("has_settings", offer);
  offer();
  return button;
}

export function render({ model, view }) {
  if (!document.cookie.includes(`${model.cookie_name}=${model.visitor}`)) {
    document.cookie = `${model.cookie_name}=${model.visitor}; path=/; SameSite=Strict`;
  }
  followAddress(model);
  const logo = element("a", { className: "logo", textContent: "BUEG", href: "#" });
  logo.onclick = (event) => (event.preventDefault(), model.send_msg({ page: model.pages[0] }));
  const tools = element("div", { className: "tools" }, settingsButton(model), ...sharing(model));
  return element("header", {}, logo, tabs(model), tools, watchConnection(model, view));
}
