// Keeps the page in step with its fields, and shows when the server is away.

const REDRAW_AFTER_MS = 350; // Of no typing or clicking.
const STILL_PX = 4;
const LEADS_ON = `[data-testid=stButton] button, [data-testid=stFormSubmitButton] button, a[data-testid=stPageLink-NavLink]`;
const READS_THE_STORE = `${LEADS_ON}, [data-testid=stDownloadButton] button`;
const OFFLINE = "GraphMind is not running, so nothing is being saved. Start it again: what you typed is kept.";

class Shell {
  constructor() {
    this.app = document.querySelector("[data-testid=stApp]");
    this.saving = sharedSaving();
    const listen = (type, handler) => addEventListener(type, handler.bind(this), true);
    listen("gm-saved", this.redrawSoon);
    listen("input", this.postpone);
    listen("pointerdown", (event) => (this.pressed = event));
    for (const type of ["pointerup", "pointercancel", "blur"]) listen(type, this.released);
    listen("popstate", this.cancelRedraw);
    listen("click", this.clicked);
    const watch = new MutationObserver(() => this.showConnection());
    watch.observe(this.app, { attributeFilter: ["data-test-connection-state"] });
    watch.observe(document.body, { childList: true });
  }

  get connected() {
    return this.app.dataset.testConnectionState === "CONNECTED";
  }

  get idle() {
    return this.connected && this.app.dataset.testScriptState === "notRunning";
  }

  // What was saved shows elsewhere on the page too. A redraw could move a button under the pointer.
  redrawSoon() {
    clearTimeout(this.due);
    document.body.dataset.gmBehind = "";
    this.due = setTimeout(() => {
      if (this.pressed || this.saving.busy || !this.idle) return this.redrawSoon();
      this.cancelRedraw();
      this.redraw();
    }, REDRAW_AFTER_MS);
  }

  postpone() {
    if (this.due) this.redrawSoon();
  }

  released(event) {
    if (event.type === "blur" && event.target !== window) return;
    if (event.type === "pointerup" && this.pressed) this.clickIfMoved(this.pressed, event);
    this.pressed = null;
    this.postpone();
  }

  // A redraw that was already under way may move a button between the press and the release.
  clickIfMoved(down, up) {
    const button = down.target.closest?.("button");
    const held = down.button === 0 && Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < STILL_PX;
    if (button?.isConnected && held && !button.contains(up.target)) button.click();
  }

  cancelRedraw() {
    clearTimeout(this.due);
    this.due = null;
  }

  drawn(redraw) {
    this.redraw = redraw;
    if (!this.due) delete document.body.dataset.gmBehind;
  }

  // A button acts on what is stored, so its click waits for the last keys to be saved.
  async clicked(event) {
    const control = event.target.closest?.(READS_THE_STORE);
    if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!this.saving.busy) {
      // It redraws the page itself, and a redraw of ours would lead back from the page that it opens.
      if (control.matches(LEADS_ON) && !control.closest("[role=dialog]")) this.cancelRedraw();
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.detail > 1) return;
    await this.saving.finished();
    control.click();
  }

  // A restarted server knows nothing of this page, and would drop its next click.
  showConnection() {
    if (this.connected && this.banner) {
      this.saving.reloading = true;
      location.reload();
    }
    if (this.connected) return;
    if (!this.banner) {
      this.banner = Object.assign(document.createElement("p"), { className: "gm-offline", role: "alert" });
      this.banner.textContent = OFFLINE;
      document.body.append(this.banner);
    }
    // Streamlit's own dialog asks about the internet. Once closed, it stays away.
    document.querySelector("[role=dialog]:not(:has([data-st-user-dialog])) button[aria-label=Close]")?.click();
  }
}
