// A PDF's pages, fetched as they are scrolled to. Each is a picture under an SVG of its highlights
// and its selectable text. This file is joined to reader.js.

const SVG = "http://www.w3.org/2000/svg";
const TAG_POINTS = 18; // Tags that are closer than this stand side by side.
const PAGES_TRIED = 3; // An abstract may start after a cover sheet.

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

class Pages {
  constructor(reader) {
    this.reader = reader;
    this.sheets = [];
    this.loads = new Map();
    this.near = new Set();
    const root = reader.root.closest('[data-testid="stMain"]');
    this.watching = new IntersectionObserver((changes) => this.scrolled(changes), { root, rootMargin: "60% 0px" });
    this.grow(1);
  }

  destroy() {
    this.watching.disconnect();
    this.near.clear();
  }

  /** The highlights have changed, so each page is fetched again when it is next near. */
  draw() {
    this.loads.clear();
    this.loadNear();
  }

  grow(count) {
    while (this.sheets.length < count) {
      const sheet = element("section", "sheet");
      sheet.dataset.page = this.sheets.push(sheet);
      sheet.ariaLabel = `Page ${sheet.dataset.page}`;
      this.reader.sheets.append(sheet);
      this.watching.observe(sheet);
    }
  }

  scrolled(changes) {
    for (const { target, isIntersecting } of changes) {
      this.near[isIntersecting ? "add" : "delete"](Number(target.dataset.page));
    }
    this.loadNear();
  }

  /** One at a time, so that pages that were scrolled past are never drawn. */
  async loadNear() {
    if (this.busy) return;
    this.busy = true;
    for (let next; (next = [...this.near].find((number) => !this.loads.has(number))); ) {
      await this.load(next);
    }
    this.busy = false;
  }

  load(number) {
    if (!this.loads.has(number)) this.loads.set(number, this.fetch(number));
    return this.loads.get(number);
  }

  async fetch(number) {
    const page = await fetch(`/paper-pages/${this.reader.paper}/${number}`)
      .then((reply) => reply.json())
      .catch(() => ({ error: "This page could not be loaded. Is GraphMind still running?" }));
    if (!page.error) return this.fill(number, page);
    const again = button("", () => this.loads.delete(number) && this.load(number), "Try again");
    this.sheets[number - 1]?.replaceChildren(element("p", "failed", page.error, again));
  }

  fill(number, { page_count, width, height, picture, lines, highlights }) {
    if (this.sheets.length === 1) this.reader.sheets.style.setProperty("--shape", width / height);
    this.grow(page_count);
    const shown = [...this.reader.nodes.values()].filter(({ id }) => id in highlights);
    const marks = shown.map(({ id, kind }) => {
      const parts = highlights[id].flatMap(([x, y, width, height]) => [
        shape("rect", { x, y, width, height, rx: 1.5, class: `highlight ${kind}`, "data-nodes": id }),
        shape("path", { d: `M${x} ${y + height}h${width}`, class: kind, "data-nodes": id }),
      ]);
      return shape("g", {}, ...parts);
    });
    const texts = lines.map(({ text, baseline, size, words }) => {
      const [x, right] = [words[0][1], words.at(-1)[2]];
      const fit = { textLength: Math.max(right - x, 1), lengthAdjust: "spacingAndGlyphs" };
      return shape("text", { x, y: baseline, "font-size": size, ...fit }, `${text} `);
    });
    const sheet = this.sheets[number - 1];
    sheet.style.setProperty("--shape", width / height);
    sheet.replaceChildren(
      Object.assign(element("img", ""), { src: picture, alt: "", draggable: false }),
      shape("svg", { viewBox: `0 0 ${width} ${height}` }, ...marks, ...texts),
      ...this.marginTags(shown, highlights, width, height),
    );
    this.reader.paint();
  }

  /** Beside the first line of each highlight, in the margin of its column. */
  marginTags(nodes, highlights, width, height) {
    const places = [];
    for (const { id } of nodes.toSorted((a, b) => highlights[a.id][0][1] - highlights[b.id][0][1])) {
      const boxes = highlights[id];
      const side = boxes.slice(0, 2).every(([x]) => x > 0.48 * width) ? "right" : "left";
      const y = boxes[0][1];
      const crowded = places.findLast((place) => place.side === side && y - place.y < TAG_POINTS);
      if (crowded) crowded.ids.push(id);
      else places.push({ side, y, ids: [id] });
    }
    return places.map(({ side, y, ids }) => {
      const tags = this.reader.tags(ids);
      Object.assign(tags.style, { top: `${(100 * y) / height}%`, [side]: "0.4rem" });
      return tags;
    });
  }

  /** A page, or a frame round a box on it. */
  async at({ page, box }) {
    await this.load(1); // It tells how many pages there are.
    const sheet = this.sheets[page - 1];
    if (!sheet || !box) return sheet;
    sheet.scrollIntoView();
    await this.load(page);
    const [x, y, right, bottom] = box;
    const frame = shape("rect", { x, y, width: right - x, height: bottom - y, rx: 3, class: "linked" });
    return sheet.querySelector("svg")?.appendChild(frame) ?? sheet;
  }

  async find({ id, page }) {
    for (let number = page ?? 1; number < (page ?? 1) + PAGES_TRIED; number++) {
      if (!this.loads.has(number)) this.sheets[number - 1]?.scrollIntoView();
      await this.load(number);
      const mark = this.sheets[number - 1]?.querySelector(`[data-nodes="${CSS.escape(id)}"]`);
      if (mark) return mark;
    }
    return page && this.sheets[page - 1];
  }
}
