// A text field, with the buttons of a ruling if it has one. Its elements outlive Streamlit's redraws.

const PARKED_MS = 5000;
const views = new Map();
let typing = null; // The view whose text has the focus.

export default function ({ data, parentElement }) {
  if (!views.has(data.view)) views.set(data.view, new FieldView(data));
  views.get(data.view).mount(parentElement, data);
}

new MutationObserver(() => views.forEach((view) => view.root.isConnected || view.removed())).observe(document.body, {
  childList: true,
  subtree: true,
});

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean)); // Strings become text, never markup.
  return made;
}

// The second click of a double click does nothing, even if it lands on another button.
function button(label, className, act, properties = {}) {
  const onclick = ({ detail }) => detail > 1 || act();
  return element("button", { type: "button", className, onclick, ...properties }, label);
}

class FieldView {
  constructor(data) {
    const { label, placeholder, lines, ruling } = data;
    this.data = data;
    this.parents = new Set();
    this.saver = sharedSaving().saverFor(data);
    this.input = element("textarea", { ariaLabel: label, placeholder, rows: lines, dir: "auto" });
    this.input.style.setProperty("--lines", lines);
    this.input.oninput = () => this.saver.edit({ text: this.input.value });
    this.input.onkeydown = (event) => {
      if (lines === 1 && event.key === "Enter" && !event.isComposing) event.preventDefault();
      if (event.key === "Escape" && this.root.closest("[role=dialog]")) typing = null; // It goes for good.
    };
    this.input.onfocus = () => this.focused();
    this.input.onblur = () => this.blurred();
    this.suggestions = element("div", { className: "gm-suggestions" });
    this.problem = element("p", { className: "gm-problem", role: "alert" });
    this.conflicts = element("div", { className: "gm-conflicts", role: "alert" });
    const row = element("div", { className: "gm-field-row" }, ruling && this.rulingButtons(ruling), this.input);
    const caption = data.caption && element("span", { className: "gm-label", ariaHidden: true }, label);
    this.root = element("div", { className: "gm-field" }, caption, row, this.suggestions, this.problem, this.conflicts);
    this.saver.addEventListener("change", () => this.show());
    this.saver.addEventListener("saved", () => this.root.dispatchEvent(new Event("gm-saved", { bubbles: true })));
  }

  rulingButtons({ label, names, undo, aside }) {
    const choose = (choice) => () => choice === this.saver.entry.choice || this.saver.edit({ choice });
    const options = Object.entries(names).filter(([value]) => value !== aside);
    this.options = options.map(([value, name]) => button(name, "", choose(value), { role: "radio", value }));
    this.undo = button(undo, "gm-quiet", choose(null));
    this.aside = aside && button(names[aside], "gm-quiet", choose(aside));
    const group = element("div", { role: "radiogroup", ariaLabel: label }, ...this.options);
    return element("div", { className: "gm-ruling" }, group, this.undo, this.aside);
  }

  mount(parent, data) {
    this.data = data;
    this.parents.add(parent);
    if (this.root.parentNode !== parent) this.moveTo(parent);
    clearTimeout(this.parked);
    this.root.classList.remove("gm-parked");
    this.saver.drawn(data.field, data.state);
    this.show();
  }

  moveTo(parent) {
    const { selectionStart, selectionEnd, selectionDirection, scrollTop } = this.input;
    const hadFocus = typing === this;
    parent.append(this.root);
    if (!hadFocus) return;
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
    this.input.scrollTop = scrollTop;
  }

  // While a field moves down the page, Streamlit draws both of its places, and then removes either.
  // Or it takes the field out for a moment. Keys pressed meanwhile must still reach it.
  removed() {
    this.parents = new Set([...this.parents].filter((parent) => parent.isConnected));
    const [parent] = this.parents;
    if (parent) this.moveTo(parent);
    else if (typing === this) this.park();
  }

  park() {
    if (location.pathname !== this.path) return this.drop();
    clearTimeout(this.parked);
    this.root.classList.add("gm-parked");
    this.moveTo(document.body);
    this.parked = setTimeout(() => this.drop(), PARKED_MS);
  }

  drop() {
    this.left();
    this.root.remove();
  }

  left() {
    if (typing === this) typing = null;
    this.saver.typedIn = false;
  }

  focused() {
    [typing, this.path, this.saver.typedIn] = [this, location.pathname, true];
  }

  // Waits a moment, as a field that a redraw has removed gets its focus back.
  blurred() {
    setTimeout(() => {
      if (document.activeElement === this.input) return;
      this.left();
      if (this.saver.state.stored.version !== this.saver.base) this.saver.drawn(this.data.field, this.saver.state);
    });
  }

  show() {
    const { entry, problem, others, unsaved, request } = this.saver;
    if (this.input.value !== entry.text) this.input.value = entry.text;
    for (const option of this.options ?? []) option.ariaChecked = option.value === entry.choice;
    if (this.aside) [this.undo.hidden, this.aside.hidden] = [!entry.choice, Boolean(entry.choice)];
    else if (this.undo) this.undo.style.visibility = entry.choice ? "" : "hidden"; // It keeps its room.
    this.problem.textContent = problem && `Not saved. ${problem}`;
    this.root.ariaBusy = unsaved || Boolean(request);
    fill(this.suggestions, Object.entries(this.data.suggestions), ([text, title]) => {
      return button(text, "", () => this.saver.edit({ text }), { title });
    });
    const compared = others.map((other) => [other, other.choice === entry.choice]);
    fill(this.conflicts, compared, (pair) => this.conflict(...pair));
  }

  conflict(other, sameRuling) {
    const { text, choice, version } = other;
    const keep = (label, entry) => button(label, "", () => this.saver.settle(other, entry()));
    const where = version === this.saver.state.stored.version ? "Another tab saved this first" : "Another tab had this";
    const ruling = this.data.ruling && element("strong", {}, this.data.ruling.names[choice] ?? "No ruling");
    const actions = [
      keep("Keep the one above", () => ({})),
      keep("Use this one", () => ({ text, choice })),
      sameRuling && keep("Keep both", () => ({ text: this.joined(text, this.saver.entry.text) })),
    ];
    return element(
      "div",
      { className: "gm-conflict" },
      element("p", { className: "gm-small" }, `${where}. Both versions are kept until you choose.`),
      element("blockquote", { dir: "auto" }, ruling, text || element("em", {}, "No text")),
      element("div", {}, ...actions),
    );
  }

  // Theirs, then what ours adds to the lines that both begin with.
  joined(theirs, ours) {
    const [first, second] = [theirs.split("\n"), ours.split("\n")];
    const parting = second.findIndex((line, index) => line !== first[index]);
    const added = parting < 0 ? "" : second.slice(parting).join("\n").trim();
    return [theirs, added].filter(Boolean).join(this.data.lines === 1 ? " " : "\n\n");
  }
}

// Leaves the children alone unless their items changed, as a button that is replaced loses its click.
function fill(parent, items, make) {
  const key = JSON.stringify(items);
  if (parent.filledWith !== key) parent.replaceChildren(...items.map(make));
  parent.filledWith = key;
}
