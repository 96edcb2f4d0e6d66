// A paper as text, with a field to search it. This file is joined to reader.js.

const SHORTEST_SEARCH = 2;

class Text {
  constructor(reader) {
    this.reader = reader;
    this.search = new Search(reader.sheets);
    reader.outline.prepend(this.search.bar);
  }

  destroy() {
    this.search.clear();
  }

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
    const sections = text.sections.flatMap(({ heading, level, page, stretches }) => {
      const place = page && element("small", "", `page ${page}`);
      const words = element("p", level ? "" : "aside", ...stretches.flatMap(stretch));
      words.dataset.heading = heading;
      return [heading && element(level > 1 ? "h4" : "h3", "", heading, place), stretches.length && words];
    });
    const references = text.references.map((entry) => element("p", "reference", entry));
    const list = references.length ? [element("h3", "", "References"), ...references] : [];
    const article = element("article", "", element("h2", "", text.title), ...sections, ...list);
    article.dir = "auto";
    this.reader.sheets.replaceChildren(article);
    this.reader.paint();
    this.search.mark();
  }

  /** The block that has a caption, or else the heading. */
  at({ caption, heading }) {
    const all = (selector) => [...this.reader.sheets.querySelectorAll(selector)];
    const found =
      all("article > p").findLast((block) => caption && block.textContent.includes(caption)) ??
      all("article > :is(h3, h4)").find((block) => block.firstChild.data === heading);
    found?.classList.add("linked");
    return found;
  }

  find({ id }) {
    return this.reader.sheets.querySelector(`.highlight[data-nodes~="${CSS.escape(id)}"]`);
  }
}

/** Marks every place that has the typed words, and steps from one to the next. */
class Search {
  constructor(sheets) {
    Object.assign(this, { sheets, at: 0, found: [] });
    const label = "Search this text";
    this.field = Object.assign(element("input", ""), { type: "search", placeholder: label, ariaLabel: label });
    this.field.oninput = () => {
      this.at = 0;
      this.mark();
      this.step(0);
    };
    this.field.onkeydown = ({ key, shiftKey }) => {
      if (key === "Enter") this.step(shiftKey ? -1 : 1);
    };
    this.count = Object.assign(element("span", ""), { role: "status" });
    const arrow = (sign, by, ariaLabel) => Object.assign(button("", () => this.step(by), sign), { ariaLabel });
    this.arrows = [arrow("↑", -1, "Previous match"), arrow("↓", 1, "Next match")];
    this.bar = element("search", "", this.field, this.count, ...this.arrows);
  }

  clear() {
    for (const name of ["gm-found", "gm-current"]) CSS.highlights.delete(name);
  }

  mark() {
    const typed = this.field.value.trim();
    const searching = typed.length >= SHORTEST_SEARCH;
    const pattern = new RegExp(typed.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "gi");
    const blocks = searching ? [...this.sheets.querySelectorAll("article > *")] : [];
    this.found = blocks.flatMap((block) => rangesIn(block, pattern));
    this.at = Math.min(this.at, Math.max(this.found.length - 1, 0));
    for (const arrow of this.arrows) arrow.disabled = !this.found.length;
    this.count.hidden = !searching;
    CSS.highlights.set("gm-found", new Highlight(...this.found));
    this.markCurrent();
  }

  markCurrent() {
    const { at, found } = this;
    CSS.highlights.set("gm-current", new Highlight(...found.slice(at, at + 1)));
    this.count.textContent = found.length ? `${at + 1} of ${found.length}` : "No match";
  }

  step(by) {
    if (!this.found.length) return;
    this.at = (this.at + by + this.found.length) % this.found.length;
    this.markCurrent();
    const top = this.found[this.at].getBoundingClientRect().top;
    this.sheets.closest('[data-testid="stMain"]').scrollBy(0, top - innerHeight / 2);
  }
}

/** Where a pattern matches in a heading or a section. A match may run into a highlight. */
function rangesIn(block, pattern) {
  const texts = [...block.childNodes]
    .map((child) => (child.nodeName === "MARK" ? child.firstChild : child))
    .filter((child) => child.nodeType === Node.TEXT_NODE);
  const position = (offset) => {
    for (const text of texts) {
      if (offset <= text.length) return [text, offset];
      offset -= text.length;
    }
  };
  const matches = texts.map((text) => text.data).join("").matchAll(pattern);
  return [...matches].map(({ index, 0: words }) => {
    const range = new Range();
    range.setStart(...position(index));
    range.setEnd(...position(index + words.length));
    return range;
  });
}
