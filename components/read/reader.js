// A paper beside the list of what is highlighted in it. Python owns the highlights: this file draws
// them, and reports what the user did ("select", "act" or "add").
//
// data.paper     Its id. A new one starts a new reader.
// data.text      Its sections, or null for a PDF, whose pages are fetched.
// data.nodes     What is highlighted, and `data.selected` the id of one.
// data.place     Where to open: a page and a box for a PDF, else a caption or a heading.
// data.panel     The list's heading, its hint, an optional quote, and the action on each item.
// data.offer     The buttons under selected text, or null for none.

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
    this.header = element("header", "");
    this.list = element("ol", "");
    this.outline = element("nav", "outline", this.header, this.list);
    this.offer = element("div", "offer");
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
    if (redrawn) this.drawOutline(data.panel);
    if (redrawn && data.offer) this.drawOffer(data.offer);
    const drawing = redrawn && this.body.draw(data);
    if (data.selected !== before?.selected && !answered) {
      this.light(data.selected);
      await drawing;
      this.reveal(data.selected);
    }
    if (data.place && !before) (await this.body.at(data.place))?.scrollIntoView();
  }

  drawOutline(panel) {
    const items = this.data.nodes.map((node) => {
      const tags = node.tags.map(([label, tone]) => element("span", `gm-badge ${tone}`, label));
      const heading = element("span", "kind", element("b", "", node.name), ...tags);
      const open = button("open", () => this.report({ type: "act", node: node.id }), panel.action);
      const item = element(
        "li",
        node.kind,
        button("node", () => this.choose(node.id, true), heading, node.label),
        element("div", "more", element("span", "", node.place), open),
      );
      item.dataset.nodes = node.id;
      return item;
    });
    const quote = panel.quote ? [element("blockquote", "", panel.quote)] : [];
    this.outline.ariaLabel = panel.heading;
    this.header.replaceChildren(element("h2", "", panel.heading), ...quote, element("p", "", panel.hint));
    this.list.replaceChildren(...items);
    this.light(this.selected);
  }

  drawOffer({ lead, kinds }) {
    const buttons = Object.entries(kinds).map(([kind, name]) => button("", () => this.add(kind), name));
    this.offer.replaceChildren(...(lead ? [element("span", "", lead)] : []), ...buttons);
  }

  /** A tag in the margin, for each node whose highlight starts at one place. */
  tags(ids) {
    const tags = ids.map((id) => this.nodes.get(id)).filter(Boolean).map((node) => {
      const tag = button(`tag ${node.kind}`, () => this.choose(node.id), node.tag);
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
    this.offer.hidden = !inPaper || this.dragging || !this.data.offer;
    if (this.offer.hidden) return;
    const [box, frame] = [selection.getRangeAt(0), this.root].map((part) => part.getBoundingClientRect());
    this.offer.style.left = `${Math.max(box.left + box.width / 2 - frame.left, 150)}px`;
    this.offer.style.top = `${box.bottom - frame.top + 8}px`;
  }

  add(kind) {
    const selection = getSelection();
    const start = selection.getRangeAt(0).startContainer.parentElement;
    const { page, heading = null } = start.closest("[data-page], [data-heading]")?.dataset ?? {};
    this.report({ type: "add", kind, text: `${selection}`, page: Number(page) || null, heading });
    selection.removeAllRanges();
    this.offer.hidden = true;
  }
}
