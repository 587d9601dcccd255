// What htmx leaves to do after it has swapped the table. The pages work without any of it.

const NEXT_IN_FOCUS = [".choices button", ".felt:has(.picked) .tap", "#prompt", "#table h1"];

const byId = (id) => document.getElementById(id);
const news = () =>
  [...document.querySelectorAll("[data-announce]")].map((part) => part.textContent).join(" ");
let announced = news();
let focused = null;

// The table is replaced as a whole, so a screen reader needs to be told what is new.
function announce() {
  if (news() !== announced) byId("announcer").textContent = announced = news();
}

// After a tap the focus goes to where the next one is due; after an update it stays put.
function restoreFocus(wasTapped) {
  if (document.activeElement !== document.body) return;
  if (wasTapped) {
    const next = NEXT_IN_FOCUS.map((selector) => document.querySelector(selector)).find(Boolean);
    next.focus({ preventScroll: next.id === "prompt" });
  } else if (focused) {
    const controls = [...byId("table").querySelectorAll("a, button, summary")];
    controls.find((each) => each.textContent === focused.textContent)?.focus({ preventScroll: true });
  }
}

document.addEventListener("htmx:beforeSwap", () => {
  focused = byId("table").contains(document.activeElement) ? document.activeElement : null;
});

document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id !== "table") return; // table talk is swapped on its own
  announce();
  restoreFocus(event.detail.requestConfig.elt.id !== "poll");
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { status } = event.detail.xhr;
  if (status >= 400 && status < 500) location.reload();
  else if (status) byId("offline").hidden = status < 500;
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => (byId("offline").hidden = false));
}

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !event.key.startsWith("Arrow")) return;
  document.querySelector(`[aria-keyshortcuts="${event.key}"]`)?.click();
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = byId(button.dataset.copy);
  field.select();
  if (!navigator.clipboard) return; // as on plain HTTP: the link is at least selected
  await navigator.clipboard.writeText(field.value);
  button.textContent = button.dataset.done;
});
