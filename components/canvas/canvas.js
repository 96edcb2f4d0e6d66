// CSS lays the cards out, and vis-network's nodes are put exactly under them. Python owns the
// graph: this file reports what the user meant to do, and draws whatever comes back.

const HINT = "Drag a node to move it, or its dot to link it. Click a node or a link to select it.";
const SPINE = 11; // Pixels from a card's left edge to its top and bottom ports.

export default function ({ data, parentElement, setTriggerValue }) {
  let mounted = true;
  import(`${location.origin}/vis-network.js`).then(() => {
    if (!mounted) return;
    parentElement.graph ??= new Graph(parentElement, data);
    parentElement.graph.show(data, (event) => setTriggerValue("event", event));
  });
  return () => {
    mounted = false;
    parentElement.graph?.destroy();
    parentElement.graph = null;
  };
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean)); // Strings become text, never markup.
  return made;
}

function replaceAll(dataSet, items) {
  const wanted = new Set(items.map((item) => item.id));
  dataSet.remove(dataSet.getIds().filter((id) => !wanted.has(id)));
  dataSet.update(items);
}

class Graph {
  constructor(parent, { layout, editable, options }) {
    this.surface = element("div", "surface");
    this.zones = element("div", `zones ${layout}`);
    this.remove = element("button", "remove");
    const toolbar = editable && element("div", "toolbar", element("span", "", HINT), this.remove);
    this.root = element("div", "graph", toolbar, element("div", "stage", this.surface, this.zones));
    this.root.tabIndex = -1;
    parent.append(this.root);

    this.nodes = new vis.DataSet();
    this.edges = new vis.DataSet();
    this.network = new vis.Network(this.surface, { nodes: this.nodes, edges: this.edges }, options);
    this.network.setOptions({ interaction: { dragNodes: editable } });
    this.network.on("click", (hit) => this.clicked(hit));
    if (editable) this.allowEditing();
    this.resizing = new ResizeObserver(() => this.place());
    this.resizing.observe(this.zones);
  }

  destroy() {
    this.resizing.disconnect();
    this.network.destroy();
    this.root.remove();
  }

  allowEditing() {
    // vis insists on the second parameter. Calling it would add the link before Python agrees.
    const addEdge = ({ from, to }, _accept) => {
      const [source, target] = [from, to].map((id) => this.nodes.get(id).card);
      if (source !== target) this.send({ type: "connect", source, target });
    };
    const color = getComputedStyle(this.root).getPropertyValue("--accent");
    const controlNodeStyle = { size: 3, color };
    this.network.setOptions({ manipulation: { enabled: false, addEdge, controlNodeStyle } });
    this.network.on("dragStart", () => (this.dragged = true));
    this.network.on("dragging", ({ nodes }) => this.linking || nodes.forEach((id) => this.drag(id)));
    this.network.on("dragEnd", ({ nodes: [id] }) => {
      const card = !this.linking && this.cards.get(id);
      if (card) this.send({ type: "move", node: id, offset: card.offset });
    });
    this.remove.onclick = () => this.removeSelection();
    this.root.onkeydown = ({ key }) => {
      if (key === "Delete" || key === "Backspace") this.removeSelection();
    };
  }

  show(data, send) {
    const focused = this.root.getRootNode().activeElement?.dataset.id;
    Object.assign(this, { data, send });
    this.cards = new Map(data.cards.map((card) => [card.id, { ...card, face: this.face(card) }]));
    this.zones.replaceChildren(...data.zones.map((zone) => this.zone(zone)));
    this.cards.get(focused)?.face.focus({ preventScroll: true });
    replaceAll(this.nodes, data.nodes.map((node) => ({ ...node, x: 0, y: 0, size: 0.1 })));
    replaceAll(this.edges, data.edges);
    this.place();
    this.mark(data.selected, this.edges.get(this.link ?? "")?.id);
  }

  zone({ name, heading, if_empty }) {
    const faces = [...this.cards.values()].filter((c) => c.zone === name).map((c) => c.face);
    const content = faces.length ? faces : [if_empty && element("p", "empty", if_empty)];
    const title = heading && element("h3", "", heading);
    const zone = element("section", `zone ${name}`, title, element("div", "cards", ...content));
    zone.style.gridArea = name;
    return zone;
  }

  face({ id, label, kind, prefix, tags, meter, dimmed }) {
    const notes = tags.map(([text, tone]) => element("span", tone && `gm-badge ${tone}`, text));
    if (meter !== null) {
      const gauge = element("span", "meter", meter.toFixed(2));
      gauge.style.setProperty("--filled", `${100 * meter}%`);
      gauge.title = "Similarity, from 0 to 1";
      notes.push(gauge);
    }
    const text = element("span", "label", prefix && element("b", "", prefix), label);
    const footer = notes.length && element("span", "notes", ...notes);
    const handle = this.data.editable && element("span", "handle");
    const face = element("button", `card ${kind} ${dimmed ? "dimmed" : ""}`, text, footer, handle);
    Object.assign(text, { dir: "auto", title: label });
    face.dataset.id = id;
    face.onclick = ({ detail }) => (detail > 0 && this.dragged) || this.select(id);
    face.onpointerdown = (event) => {
      this.dragged = false;
      if (event.target === handle) this.startLink();
      this.surface.querySelector("canvas").dispatchEvent(new PointerEvent(event.type, event));
    };
    return face;
  }

  // One unit of the network is one pixel of the stage.
  place() {
    const { offsetWidth: width, offsetHeight: height } = this.zones;
    if (!width || !this.cards) return;
    this.network.setSize(`${width}px`, `${height}px`);
    this.nodes.update([...this.cards.values()].flatMap((card) => this.nodesUnder(card)));
    this.network.moveTo({ position: { x: width / 2, y: height / 2 }, scale: 1 });
  }

  nodesUnder(card) {
    const { offsetLeft, offsetTop, offsetWidth: width, offsetHeight: height } = card.face;
    const within = (value, most) => Math.round(Math.max(0, Math.min(value, most)));
    const left = within(offsetLeft + card.offset[0], this.zones.offsetWidth - width);
    const top = within(offsetTop + card.offset[1], this.zones.offsetHeight - height);
    card.offset = [left - offsetLeft, top - offsetTop];
    card.face.style.translate = `${card.offset[0]}px ${card.offset[1]}px`;
    const points = {
      left: { x: left, y: top + height / 2 },
      right: { x: left + width, y: top + height / 2 },
      top: { x: left + SPINE, y: top },
      bottom: { x: left + SPINE, y: top + height },
    };
    const box = {
      x: left + width / 2,
      y: top + height / 2,
      widthConstraint: width,
      heightConstraint: height,
    };
    const own = this.data.nodes.filter((node) => node.card === card.id);
    return own.map(({ id, port }) => ({ id, ...(port ? points[port] : box) }));
  }

  drag(id) {
    const card = this.cards.get(id);
    if (!card) return;
    const { x, y } = this.network.getPosition(id);
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = card.face;
    card.offset = [x - offsetLeft - offsetWidth / 2, y - offsetTop - offsetHeight / 2];
    this.nodes.update(this.nodesUnder(card));
  }

  startLink() {
    this.linking = true;
    this.network.addEdgeMode();
    const stop = () => {
      this.linking = false;
      this.network.disableEditMode();
    };
    addEventListener("pointerup", () => setTimeout(stop), { once: true });
  }

  clicked({ nodes: [node], edges: [link] }) {
    if (node) return; // Its card has had the click.
    this.root.focus({ preventScroll: true });
    if (!link) this.select(null);
    else if (this.data.editable) this.mark(null, link);
    else this.select(this.edges.get(link).ends.target);
  }

  select(id) {
    this.mark(id);
    this.cards.get(id)?.face.focus({ preventScroll: true });
    this.send({ type: "select", node: id });
  }

  mark(node, link) {
    Object.assign(this, { node, link });
    for (const [id, { face }] of this.cards) face.ariaPressed = id === node && !link;
    this.network.setSelection({ edges: link ? [link] : [] });
    this.remove.textContent = link ? "Delete link" : "Delete node";
    this.remove.disabled = !link && !this.cards.has(node);
  }

  removeSelection() {
    if (this.link) this.send({ type: "disconnect", ...this.edges.get(this.link).ends });
    else if (this.node) this.send({ type: "delete", node: this.node });
  }
}
