// CSS lays the cards out, and vis-network's nodes are put exactly under them. Python owns the
// graph: this file reports what the user meant to do, and draws whatever comes back.

const HINT = "Drag a node to move it, or its dot to link it. Keys: Tab, arrows, Delete, Ctrl+Z.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 10; // Pixels that an arrow key moves a card.
const MOVE_ENDS_MS = 400; // Presses closer than this are one move, and so one step to undo.
const SPINE = 11; // Pixels from a card's left edge to its top and bottom ports.

// Streamlit may mount the graph anew after any change, so the focus is remembered outside it.
let focus = null;

// Streamlit keeps only the last of two values that are set during one redraw. So all events are sent
// until Python says that it has handled them.
const outbox = { scope: null, events: [], number: 0 };

export default function ({ data, parentElement, setStateValue }) {
  let mounted = true;
  outbox.events = outbox.scope === data.scope ? outbox.events.filter((e) => e.number > data.handled) : [];
  outbox.scope = data.scope;
  const report = (event) => {
    outbox.number = Math.max(outbox.number, data.handled) + 1;
    outbox.events.push({ ...event, number: outbox.number });
    setStateValue("events", [...outbox.events]);
  };
  import(`${location.origin}/vis-network.js`).then(() => {
    if (!mounted) return;
    parentElement.graph ??= new Graph(parentElement, data);
    parentElement.graph.show(data, report);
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
    this.listening = new AbortController();
    if (editable) this.allowEditing();
    this.root.addEventListener("focusin", ({ target }) => {
      focus = { id: target.dataset.id, index: [...this.zones.querySelectorAll(".card")].indexOf(target) };
    });
    // A card that is redrawn also loses the focus, but the user has not moved on.
    this.root.addEventListener("focusout", ({ target }) => {
      const left = focus;
      setTimeout(() => focus === left && target.isConnected && document.hasFocus() && (focus = null));
    });
    this.resizing = new ResizeObserver(() => this.place());
    this.resizing.observe(this.zones);
  }

  destroy() {
    this.listening.abort();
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
    addEventListener("pointerdown", () => this.endMove(), { capture: true, signal: this.listening.signal });
    this.remove.onclick = () => this.removeSelection();
    this.root.addEventListener("keydown", (event) => this.pressed(event) && event.preventDefault());
  }

  // Keys act on the card that has the focus, which need not be the selected one.
  pressed({ key, target, ctrlKey, metaKey, shiftKey, altKey, repeat }) {
    const card = this.cards.get(target.dataset.id);
    const letter = (ctrlKey || metaKey) && key.toLowerCase();
    if (letter === "z" || letter === "y") {
      this.send({ type: "step", name: letter === "y" || shiftKey ? "Redo" : "Undo" });
    } else if ((key === "Delete" || key === "Backspace") && !repeat) {
      if (card) this.send({ type: "delete", node: card.id });
      else if (this.link) this.removeSelection();
    } else if (card && key in ARROWS && !letter && !altKey) {
      this.nudge(card, ARROWS[key]);
    } else return false;
    return true;
  }

  nudge(card, [right, down]) {
    card.offset = [card.offset[0] + STEP * right, card.offset[1] + STEP * down];
    this.nodes.update(this.nodesUnder(card));
    if (this.moving?.node === card.id) clearTimeout(this.moving.timer);
    else this.endMove();
    const timer = setTimeout(() => this.endMove(), MOVE_ENDS_MS);
    this.moving = { node: card.id, offset: card.offset, timer };
  }

  endMove() {
    if (!this.moving) return;
    const { node, offset, timer } = this.moving;
    clearTimeout(timer);
    this.moving = null;
    this.report({ type: "move", node, offset });
  }

  // A move by the arrow keys comes before whatever the user did next, so that Undo takes it back.
  send(event) {
    this.endMove();
    this.report(event);
  }

  // If the focused card is gone, the one that took its place gets the focus.
  refocus() {
    if (!focus || ![document.body, null].includes(document.activeElement)) return;
    const faces = [...this.zones.querySelectorAll(".card")];
    const next = focus.id && faces[Math.min(focus.index, faces.length - 1)];
    (this.cards.get(focus.id)?.face ?? (next || this.root)).focus({ preventScroll: true });
  }

  show(data, report) {
    Object.assign(this, { data, report });
    this.cards = new Map(data.cards.map((card) => [card.id, { ...card, face: this.face(card) }]));
    this.zones.replaceChildren(...data.zones.map((zone) => this.zone(zone)));
    if (this.cards.has(this.moving?.node)) this.cards.get(this.moving.node).offset = this.moving.offset;
    this.refocus();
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
