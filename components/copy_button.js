// Streamlit runs requests in order, so the redraw that answers ours comes after every earlier click.

const SHOWN_MS = 2500;
let copier = null;

export default function ({ data, parentElement, setStateValue }) {
  copier ??= new Copier();
  copier.drawn(parentElement, data, (asked) => setStateValue("asked", asked));
}

class Copier {
  constructor() {
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    this.button = make("button", { type: "button", className: "gm-copy", onclick: () => this.copy() });
    this.message = make("p", { className: "gm-small gm-caution", role: "status" });
    this.fallback = make("textarea", { ariaLabel: "Text to copy", readOnly: true, hidden: true });
    this.fallback.onblur = () => this.clear();
    this.root = make("div", { className: "gm-copier" });
    this.root.append(this.button, this.message, this.fallback);
    addEventListener("gm-saved", () => this.outdate(), true);
  }

  drawn(parent, data, ask) {
    if (this.root.parentNode !== parent) parent.append(this.root);
    if (data.text !== this.data?.text && !this.copying) this.clear();
    Object.assign(this, { data, ask });
    this.button.textContent ||= data.label;
    if (data.answers === this.asked) this.answer?.();
  }

  outdate() {
    if (!this.copying) this.clear();
  }

  clear() {
    clearTimeout(this.shown);
    this.button.textContent = this.data?.label ?? "";
    this.message.textContent = "";
    this.fallback.hidden = true;
  }

  async copy() {
    if (this.copying) return;
    this.clear();
    this.copying = true;
    this.button.textContent = "Copying…";
    const text = this.currentText();
    try {
      // Browsers want to be asked during the click, and will then wait for the text.
      const blob = text.then((current) => new Blob([current], { type: "text/plain" }));
      blob.catch(() => {});
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      this.button.textContent = "Copied";
      this.message.textContent = this.data.caution;
      this.shown = setTimeout(() => (this.button.textContent = this.data.label), SHOWN_MS);
    } catch {
      await text.then(this.offer.bind(this), this.refuse.bind(this));
    }
    this.copying = false;
  }

  async currentText() {
    await sharedSaving().finished();
    if (!(await this.redrawn())) {
      const typed = sharedSaving().savers.get(this.data.field);
      if (typed) return typed.entry.text;
      if ("gmBehind" in document.body.dataset) throw new Error("your last change is not in the text yet.");
    }
    await sharedSaving().recheck();
    const doubt = document.querySelector(".gm-conflict, .gm-problem:not(:empty)");
    doubt?.scrollIntoView({ block: "center" });
    if (doubt?.matches(".gm-conflict")) throw new Error("choose between the two versions first.");
    if (doubt) throw new Error("your last change is not saved.");
    if (!this.data.text) throw new Error("rule on a claim first.");
    return this.data.text;
  }

  // False if the server is away.
  redrawn() {
    let watch;
    return new Promise((resolve, reject) => {
      watch = setInterval(() => {
        if (document.querySelector(".gm-offline")) resolve(false);
        const drawing = !document.querySelector("[data-test-script-state=notRunning]");
        if (!drawing && !this.root.isConnected) reject(new Error("the page has changed."));
      }, 200);
      this.answer = () => resolve(true);
      this.ask((this.asked = newWriter()));
    }).finally(() => clearInterval(watch));
  }

  // Browsers give no clipboard to a page served over plain HTTP from another machine.
  offer(text) {
    this.clear();
    this.message.textContent = `Not copied yet: press Ctrl+C. ${this.data.caution}`;
    Object.assign(this.fallback, { value: text, hidden: false }).select();
    this.fallback.focus();
  }

  refuse({ message }) {
    this.clear();
    this.message.textContent = `Not copied: ${message}`;
  }
}
