// Streamlit keeps typing in the browser until a field is left or its form is submitted, and forgets
// it if the field is drawn anew. So each edit of Streamlit's own fields is also kept as a draft.
//
// A draft is "typed", then "sent", then "taken" once the server has answered without a failure.
// One that is typed is put back whenever its field shows something else. In a form with a text area
// it is also kept in the workspace, and so outlives the tab.

const STORE = "graphmind-drafts";
const FIELDS = ":is(textarea, input[type=text]:not([role=combobox]), input[type=number]):not(.stBidiComponent *)";
const BUTTONS = "[data-testid=stButton] button, [data-testid=stFormSubmitButton] button";
const DOUBLE_CLICK_MS = 500;

export default function ({ data, setTriggerValue }) {
  window.graphmindForms ??= new Forms(new Shell());
  window.graphmindForms.shell.drawn(() => setTriggerValue("redraw", true));
  window.graphmindForms.drawn(data);
}

const formOf = (element) => element.closest("[data-testid=stForm]");
const boxOf = (field) => field.closest("[data-testid=stElementContainer]");
const noteOn = (field) => boxOf(field)?.querySelector(".gm-put-back");

// Writes a draft to the workspace, under this tab's name. Empty text removes it.
function keep(id, text, { adopted }) {
  const field = { kind: "form", paper_id: id.split(" ")[0] || null, name: id };
  const saver = sharedSaving().draftSaver(id, field);
  if (saver.entry.text === text) return;
  if (adopted) saver.settles = [adopted];
  saver.edit({ text });
}

function setValue(field, text) {
  // React ignores a plain assignment.
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value").set.call(field, text);
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

class Forms {
  constructor(shell) {
    this.shell = shell;
    const kept = JSON.parse(sessionStorage.getItem(STORE) ?? "[]");
    this.drafts = new Map(kept.map(([id, draft]) => [id, { ...draft, state: "typed" }]));
    this.resent = new Set();
    this.scopes = new Set();
    const listen = (type, handler) => addEventListener(type, handler.bind(this), true);
    listen("beforeinput", ({ target }) => (this.before = target.value));
    listen("input", this.typed);
    listen("focusout", this.left);
    listen("pointerdown", this.movedOn);
    listen("keydown", this.pressed);
    listen("click", this.clicked);
    new MutationObserver(() => this.changed()).observe(shell.app, {
      attributeFilter: ["data-test-script-state", "data-test-connection-state"],
    });
    // A dialog, a tab or a field that loads late can appear after the page is drawn.
    new MutationObserver(() => this.restoreSoon()).observe(document.body, { childList: true, subtree: true });
  }

  idOf(field) {
    if (!field.matches?.(FIELDS) || !boxOf(field)) return null;
    const key = [...boxOf(field).classList].find((name) => name.startsWith("st-key-"));
    return `${this.page.scope} ${key?.replace(/__[0-9a-f]+/g, "") ?? field.ariaLabel}`;
  }

  fieldsIn(parent) {
    return [...parent.querySelectorAll(FIELDS)].map((field) => [field, this.idOf(field)]);
  }

  save() {
    const own = [...this.drafts].filter(([, draft]) => !draft.borrowed || draft.state === "taken");
    sessionStorage.setItem(STORE, JSON.stringify(own.filter(([, draft]) => draft.state !== "taken")));
    for (const [id, draft] of own) if (draft.lasting) keep(id, draft.state === "taken" ? "" : draft.text, draft);
  }

  discard(id) {
    const draft = this.drafts.get(id);
    if (draft?.lasting) keep(id, "", draft);
    this.drafts.delete(id);
  }

  // What other tabs left in this paper's forms is offered here. It stays theirs until it is changed or sent.
  adopt({ scope, kept }) {
    if (this.scopes.has(scope)) return;
    this.scopes.add(scope);
    for (const { id, text, version } of kept) {
      const draft = { text, state: "typed", lasting: true, borrowed: true, adopted: version };
      if (!this.drafts.has(id)) this.drafts.set(id, draft);
    }
  }

  // What the user does

  typed({ target: field }) {
    const id = this.idOf(field);
    if (!id || this.restoring) return;
    const draft = this.drafts.get(id);
    const before = draft && draft.state !== "taken" ? draft.before : (this.before ?? "");
    const lasting = Boolean(formOf(field)?.querySelector("textarea"));
    if (field.value === before && draft?.state !== "sent") this.discard(id);
    else this.drafts.set(id, { before, text: field.value, state: "typed", lasting, adopted: draft?.adopted });
    this.typing = { id, caret: field.selectionStart };
    this.save();
  }

  left({ target: field }) {
    const id = this.idOf(field);
    if (!id) return;
    setTimeout(() => {
      if (!field.isConnected) return; // Removing a field also takes its focus, and sends nothing.
      if (this.typing?.id === id) this.typing = null;
      if (!formOf(field)) this.sent([id]);
    });
  }

  movedOn() {
    this.typing = null;
    for (const [id, { state }] of this.drafts) if (state === "taken") this.drafts.delete(id);
  }

  pressed(event) {
    const { target, key, ctrlKey, metaKey } = event;
    if (key === "Tab" || key === "Escape") this.movedOn();
    const id = key === "Enter" && this.idOf(target);
    if (!id || (target.tagName === "TEXTAREA" && !ctrlKey && !metaKey)) return;
    if (!formOf(target)) this.sent([id]);
    else this.submit(event, formOf(target).querySelector(BUTTONS));
  }

  clicked(event) {
    const button = event.target.closest?.(BUTTONS);
    if (button) this.submit(event, button);
  }

  // The second click of a double click may land on another button, if the page has been redrawn.
  submit(event, button) {
    const recent = event.timeStamp - this.last?.time < DOUBLE_CLICK_MS;
    const repeated = this.last?.button === button && (recent || !this.shell.idle);
    if (repeated || event.detail > 1 || !this.shell.connected) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    this.movedOn();
    this.last = { button, time: event.timeStamp };
    if (formOf(button)) this.sent(this.fieldsIn(formOf(button)).map(([, id]) => id));
  }

  sent(ids) {
    if (!this.shell.connected) return;
    for (const draft of ids.map((id) => this.drafts.get(id))) {
      if (draft?.state === "typed") Object.assign(draft, { state: "sent", heard: !this.shell.idle });
    }
  }

  // What the server does

  drawn(page) {
    const failed = this.page && page.failures !== this.page.failures;
    const isNew = page.draws !== this.page?.draws;
    this.page = page;
    this.adopt(page);
    for (const draft of this.drafts.values()) {
      if (failed) draft.state = "typed";
      if (isNew) draft.heard = true;
    }
    this.changed();
  }

  changed() {
    for (const draft of this.drafts.values()) draft.heard ||= this.shell.connected && !this.shell.idle;
    if (!this.shell.idle) return;
    if (performance.now() - this.last?.time > DOUBLE_CLICK_MS) this.last = null;
    const refused = this.refusedFields();
    for (const [id, draft] of this.drafts) {
      if (draft.state === "sent" && draft.heard) draft.state = refused.get(id) === draft.text ? "typed" : "taken";
    }
    this.save();
    this.restoreSoon();
  }

  // A form can also fail in place: its text then stays, beside an error.
  refusedFields() {
    const failed = document.querySelector("[data-testid=stAlertContentError]");
    const fields = failed ? this.fieldsIn(document).filter(([field]) => formOf(field)) : [];
    return new Map(fields.map(([field, id]) => [id, field.value]));
  }

  restoreSoon() {
    this.waiting ||= setTimeout(() => {
      this.waiting = null;
      if (this.shell.idle) for (const [field, id] of this.fieldsIn(document)) this.restore(field, id);
    }, 50);
  }

  restore(field, id) {
    const draft = this.drafts.get(id);
    if (draft?.state !== "typed") noteOn(field)?.remove();
    else if (field.value !== draft.text && !field.disabled) this.putBack(field, id, draft);
    if (id && this.typing?.id === id && document.activeElement === document.body) {
      field.focus({ preventScroll: true });
      if (this.typing.caret !== null) field.setSelectionRange(this.typing.caret, this.typing.caret);
    }
  }

  putBack(field, id, draft) {
    const stored = field.value;
    const actsAtOnce = !formOf(field);
    this.restoring = true;
    setValue(field, draft.text);
    this.restoring = false;
    this.explain(field, id, stored, stored !== draft.before);
    if (!actsAtOnce || this.typing?.id === id || this.resent.has(id + draft.text)) return;
    this.resent.add(id + draft.text); // Once only, in case saving keeps failing.
    setTimeout(() => field.dispatchEvent(new FocusEvent("focusout", { bubbles: true })), 50);
  }

  explain(field, id, stored, changed) {
    const note = Object.assign(document.createElement("p"), { className: "gm-put-back" });
    const discard = Object.assign(document.createElement("button"), { type: "button", textContent: "Discard" });
    discard.onclick = () => {
      setValue(field, stored);
      this.discard(id);
      this.save();
      note.remove();
    };
    note.append("Put back as you typed it. Not saved yet. ", discard, changed && stored ? `\nSaved now: “${stored}”` : "");
    noteOn(field)?.remove();
    boxOf(field).append(note);
  }
}
