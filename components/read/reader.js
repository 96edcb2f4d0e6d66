// The paper beside its outline. Python owns the graph: this file draws it, and reports what the
// user selected.

const KINDS = { claim: "Claim", method: "Method", experiment: "Experiment" };

export default function ({ data, parentElement, setTriggerValue }) {
  if (parentElement.reader?.paper !== data.paper) {
    parentElement.reader?.destroy();
    parentElement.reader = new Reader(parentElement, data);
  }
  parentElement.reader.show(data, (event) => setTriggerValue("event", event));
  return () => {
    parentElement.reader?.destroy();
    parentElement.reader = null;
  };
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean)); // Strings become text, never markup.
  return made;
}

function button(className, onclick, ...children) {
  return Object.assign(element("button", className, ...children), { onclick });
}

class Reader {
  constructor(parent, { paper, text }) {
    this.paper = paper;
    this.sheets = element("div", "sheets");
    this.outline = element("nav", "outline");
    this.outline.ariaLabel = "Outline";
    const adding = Object.entries(KINDS).map(([kind, name]) => button("", () => this.add(kind), name));
    this.offer = element("div", "offer", element("span", "", "Add as"), ...adding);
    this.offer.hidden = true;
    this.offer.onmousedown = (event) => event.preventDefault(); // It would clear the selection.
    this.root = element("div", "gm-reader", this.sheets, this.outline, this.offer);
    parent.append(this.root);
    this.body = text ? new Text(this) : new Pages(this);

    this.sheets.onclick = (event) => this.clicked(event);
    this.listening = new AbortController();
    for (const type of ["selectionchange", "pointerdown", "pointerup"]) {
      document.addEventListener(type, () => this.offerToAdd(type), this.listening);
    }
  }

  destroy() {
    this.listening.abort();
    this.body.destroy();
    this.root.remove();
  }

  async show(data, report) {
    const before = this.data;
    Object.assign(this, { data, report, nodes: new Map(data.nodes.map((node) => [node.id, node])) });
    const redrawn = data.version !== before?.version;
    // A reply to an earlier click must not undo a later one.
    const answered = this.reported?.includes(data.selected);
    if (data.selected === this.selected) this.reported = [];
    if (redrawn) this.drawOutline();
    const drawing = redrawn && this.body.draw(data);
    if (data.selected !== before?.selected && !answered) {
      this.light(data.selected);
      await drawing;
      this.reveal(data.selected);
    }
  }

  drawOutline() {
    const hint = !this.data.editable
      ? "Claims, methods and experiments appear here once the paper is assessed."
      : "Select a sentence in the paper to add it.";
    const items = this.data.nodes.map((node) => {
      const tags = node.tags.map(([label, tone]) => element("span", `gm-badge ${tone}`, label));
      const heading = element("span", "kind", element("b", "", node.name), ...tags);
      const open = button("open", () => this.report({ type: "open", node: node.id }), "Open in Structure");
      const item = element(
        "li",
        node.kind,
        button("node", () => this.choose(node.id, true), heading, node.label),
        element("div", "more", element("span", "", node.place), open),
      );
      item.dataset.nodes = node.id;
      return item;
    });
    const header = element("header", "", element("h2", "", "Outline"), element("p", "", hint));
    this.outline.replaceChildren(header, element("ol", "", ...items));
    this.light(this.selected);
  }

  /** A tag in the margin, for each node whose highlight starts at one place. */
  tags(ids) {
    const tags = ids.map((id) => this.nodes.get(id)).filter(Boolean).map((node) => {
      const tag = button(`tag ${node.kind}`, () => this.choose(node.id), node.name.replace(/\B\D+/, ""));
      tag.title = tag.ariaLabel = `${node.name}: ${node.label}`;
      tag.dataset.nodes = node.id;
      return tag;
    });
    return element("span", "tags", ...tags);
  }

  /** Where nodes share a sentence, each click goes on to the next. */
  clicked({ clientX, clientY, target }) {
    if (target.closest("button") || !getSelection().isCollapsed) return;
    const under = document.elementsFromPoint(clientX, clientY).filter((hit) => hit.matches(".highlight"));
    const ids = under.flatMap((hit) => hit.dataset.nodes.split(" "));
    const here = [...this.nodes.keys()].filter((id) => ids.includes(id));
    if (here.length) this.choose(here[(here.indexOf(this.selected) + 1) % here.length]);
  }

  choose(id, reveal = false) {
    this.reported = [...(this.reported ?? []), id];
    this.light(id);
    if (reveal) this.reveal(id);
    this.report({ type: "select", node: id });
  }

  light(id) {
    this.selected = id;
    this.paint();
    const item = this.outline.querySelector("li.selected");
    const list = item?.parentElement;
    if (!item) return;
    const top = item.offsetTop - list.offsetTop;
    if (top < list.scrollTop || top + item.offsetHeight > list.scrollTop + list.clientHeight) {
      list.scrollTop = top - list.clientHeight / 3;
    }
  }

  paint() {
    for (const part of this.root.querySelectorAll("[data-nodes]")) {
      part.classList.toggle("selected", part.dataset.nodes.split(" ").includes(this.selected));
    }
    for (const item of this.outline.querySelectorAll("li")) {
      item.firstChild.ariaCurrent = item.matches(".selected");
    }
  }

  async reveal(id) {
    const node = this.nodes.get(id);
    if (!node?.quote) return;
    const target = await this.body.find(node);
    if (id === this.selected) target?.scrollIntoView({ block: "center" });
  }

  offerToAdd(type) {
    if (type !== "selectionchange") this.dragging = type === "pointerdown";
    if (this.offer.matches(":hover")) return;
    const selection = getSelection();
    const inPaper = !selection.isCollapsed && this.sheets.contains(selection.anchorNode);
    this.offer.hidden = !inPaper || this.dragging || !this.data.editable;
    if (this.offer.hidden) return;
    const [box, frame] = [selection.getRangeAt(0), this.root].map((part) => part.getBoundingClientRect());
    this.offer.style.left = `${Math.max(box.left + box.width / 2 - frame.left, 150)}px`;
    this.offer.style.top = `${box.bottom - frame.top + 8}px`;
  }

  add(kind) {
    const selection = getSelection();
    const page = selection.getRangeAt(0).startContainer.parentElement.closest("[data-page]");
    this.report({ type: "add", kind, text: `${selection}`, page: Number(page?.dataset.page) || null });
    selection.removeAllRanges();
    this.offer.hidden = true;
  }
}

class Text {
  constructor(reader) {
    this.reader = reader;
  }

  destroy() {}

  draw({ text }) {
    const tagged = new Set();
    const stretch = ([words, ids]) => {
      if (!ids.length) return [words];
      const kinds = ids.map((id) => this.reader.nodes.get(id).kind);
      const mark = element("mark", `highlight ${kinds.join(" ")}`, words);
      mark.dataset.nodes = ids.join(" ");
      const first = ids.filter((id) => !tagged.has(id) && tagged.add(id));
      return [this.reader.tags(first), mark];
    };
    const sections = text.sections.flatMap(({ heading, level, stretches }) => [
      heading && element(level > 1 ? "h4" : "h3", "", heading),
      stretches.length && element("p", level ? "" : "aside", ...stretches.flatMap(stretch)),
    ]);
    const references = text.references.map((entry) => element("p", "reference", entry));
    const list = references.length ? [element("h3", "", "References"), ...references] : [];
    const article = element("article", "", element("h2", "", text.title), ...sections, ...list);
    article.dir = "auto";
    this.reader.sheets.replaceChildren(article);
    this.reader.paint();
  }

  find({ id }) {
    return this.reader.sheets.querySelector(`.highlight[data-nodes~="${CSS.escape(id)}"]`);
  }
}
