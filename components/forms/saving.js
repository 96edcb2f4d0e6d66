// Saves each field as it is typed, over HTTP: Streamlit's socket waits for redraws, and dies with the tab.
// core/workflows/saving.py is the other side. Each script of this folder runs with this one before it.

const ROUTE = "/fields";
const OUTBOX = "graphmind-outbox";
const TAB = "graphmind-tab";
const RETRY_MS = 2000;
const KEEPALIVE_BYTES = 30_000; // Browsers finish 64 KB of requests for a tab that has closed.

const newWriter = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
const sharedSaving = () => (window.graphmindSaving ??= new Saving());

// One field in this tab. `entry` is on screen, and `base` is the stored version that it grew from.
class Saver extends EventTarget {
  constructor(saving, { key, field, entry, base, writer = newWriter(), number = 0, settles = [] }) {
    super();
    Object.assign(this, { saving, key, field, entry, base, writer, number, settles });
    Object.assign(this, { answered: 0, state: { stored: entry, rivals: {} }, problem: "" });
  }

  get unsaved() {
    return this.answered < this.number;
  }

  // The versions that differ from the one on screen, and wait for the user's decision.
  get others() {
    const { [this.writer]: own, ...rivals } = this.state.rivals;
    const all = [...(own ? [this.state.stored] : []), ...Object.values(rivals)];
    const same = ({ text, choice }) => text === this.entry.text && choice === this.entry.choice;
    return all.filter((other) => !same(other) && !this.settles.includes(other.version));
  }

  edit(changes) {
    this.entry = { text: this.entry.text, choice: this.entry.choice, ...changes };
    this.number += 1;
    this.changed();
    if (!this.request) this.send();
  }

  // Saves `entry` in place of the stored version, which the user has now seen, and of `other`.
  settle(other, entry) {
    this.base = this.state.stored.version;
    this.settles.push(other.version);
    this.edit(entry);
  }

  // A redraw may be older than our last write, so what it shows only prompts us to ask.
  drawn(field, state) {
    this.field = field;
    this.doubted = state.stored.version !== this.base || JSON.stringify(state) !== JSON.stringify(this.state);
    if (this.doubted && !this.request) this.send();
  }

  async send() {
    const { writer, number, base, entry, unsaved } = this;
    const settles = [...this.settles];
    const write = unsaved ? { writer, number, base, settles, entry: { ...entry, text: entry.text.toWellFormed() } } : null;
    const request = (this.request = post({ field: this.field, write }));
    this.doubted = false;
    const { state, error, retry } = await request;
    if (this.request !== request) return; // A later one has overtaken it.
    this.request = null;
    this.problem = (write && error) || "";
    if (state) this.heard(state, write);
    else if (!error) this.writer = newWriter(); // A duplicated tab has been writing under our name.
    if (retry) setTimeout(() => this.request || this.send(), RETRY_MS);
    else if (this.doubted || (error ? this.number > number : this.unsaved)) this.send();
    this.changed();
  }

  heard(state, write) {
    const refused = this.writer in state.rivals;
    this.state = state;
    if (write) {
      this.answered = write.number;
      this.settles = this.settles.filter((version) => !write.settles.includes(version));
      if (!refused) this.base = state.stored.version;
      this.dispatchEvent(new Event("saved"));
    } else if (!refused && !this.unsaved && !this.typedIn && state.stored.version !== this.base) {
      [this.entry, this.base] = [state.stored, state.stored.version];
    }
  }

  changed() {
    this.saving.keepOutbox();
    this.dispatchEvent(new Event("change"));
  }
}

async function post(message) {
  const body = new Blob([JSON.stringify(message)], { type: "application/json" });
  const headers = { "X-GraphMind": "field" };
  try {
    const response = await fetch(ROUTE, { method: "POST", headers, body, keepalive: body.size < KEEPALIVE_BYTES });
    return await response.json();
  } catch {
    return { error: "GraphMind does not answer. Keep this tab open, and it is saved when it does.", retry: true };
  }
}

// All the fields of this tab. What the server has not answered yet also outlives a reload.
class Saving {
  constructor() {
    const outbox = JSON.parse(sessionStorage.getItem(OUTBOX) ?? "[]");
    this.savers = new Map(outbox.map((kept) => [kept.key, new Saver(this, kept)]));
    this.sendAll();
    addEventListener("pagehide", () => this.sendAll());
    document.addEventListener("visibilitychange", () => this.sendAll());
    addEventListener("beforeunload", (event) => {
      this.sendAll();
      const atRisk = (saver) => saver.problem || saver.entry.text.length > KEEPALIVE_BYTES / 3;
      if (!this.reloading && this.unsaved.some(atRisk)) event.preventDefault();
    });
  }

  get unsaved() {
    return [...this.savers.values()].filter((saver) => saver.unsaved);
  }

  get busy() {
    return this.unsaved.some((saver) => saver.request && !saver.problem);
  }

  saverFor({ key, field, state }) {
    if (!this.savers.has(key)) {
      const saver = new Saver(this, { key, field, entry: state.stored, base: state.stored.version });
      this.savers.set(key, Object.assign(saver, { state }));
    }
    return this.savers.get(key);
  }

  // For a form's field. Its writer outlives a reload, so that sending the form removes the draft.
  draftSaver(key, field) {
    if (!this.savers.has(key)) {
      const writer = `${(sessionStorage[TAB] ??= newWriter())} ${key}`;
      const saver = new Saver(this, { key, field, entry: {}, base: "", writer, number: Date.now() });
      this.savers.set(key, Object.assign(saver, { answered: saver.number }));
    }
    return this.savers.get(key);
  }

  sendAll() {
    for (const saver of this.unsaved) saver.send();
  }

  // Resolves once every write has been answered, or has failed.
  async finished() {
    while (this.busy) await Promise.all(this.unsaved.map((saver) => saver.request));
  }

  // Asks whether each conflict still stands, as another tab may have settled it.
  async recheck() {
    const savers = [...this.savers.values()];
    for (const saver of savers) if (saver.others.length && !saver.request) saver.send();
    const asking = () => savers.filter((saver) => saver.request && !saver.problem);
    while (asking().length) await Promise.all(asking().map((saver) => saver.request));
  }

  keepOutbox() {
    const outbox = this.unsaved.map(({ key, field, entry, base, writer, number, settles }) => {
      return { key, field, entry, base, writer, number, settles };
    });
    sessionStorage.setItem(OUTBOX, JSON.stringify(outbox));
  }
}
