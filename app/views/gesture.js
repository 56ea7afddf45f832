// What follows from one press of a key or of the mouse. Every component sees the same.
if (!window.gesture) {
  const begin = (own) => (window.gesture = { entry: window.gesture?.isEntering && window.gesture.entry, ...own });
  const released = () =>
    new Promise((done) => {
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(done), { once: true });
      setTimeout(done, 1000); // an open menu swallows the release
    });
  addEventListener("pointerdown", (event) => begin({ release: event.button === 0 && released() }), true);
  addEventListener("keydown", () => begin(), true);
  begin();
}

// A click that leaves a box enters its text. The click then waits for the answer, and a refusal calls it off.
function whenEntered(act) {
  if (gesture.entry) gesture.entry.then((isTaken) => isTaken && act());
  else act();
  gesture.entry = null;
}

function moveByArrows(row) {
  row.onkeydown = ({ key, target }) =>
    ({ ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling })[key]?.focus();
}
