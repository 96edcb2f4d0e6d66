// Streamlit keeps the scroll position from one page to the next. Here a new page opens at its top,
// and one that the user comes straight back to opens where they followed a link from it.

const LAYOUT_FRAMES = 20; // A page still grows for a moment after the server has drawn it.
const main = () => document.querySelector("[data-testid=stMain]");
let shown, left, clickedAt, holding;

const release = () => clearInterval(holding);
for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, release, { passive: true });
addEventListener("click", () => (clickedAt = main().scrollTop), true);

export default function ({ data: page }) {
  if (shown && shown !== page) {
    release();
    main().scrollTop = 0;
    // A link to a node says for itself where to look.
    if (left?.page === page && !new URLSearchParams(location.search).has("node")) hold(left.top);
    left = { page: shown, top: clickedAt ?? 0 };
    clickedAt = 0;
  }
  shown = page;
}

function hold(top) {
  const app = document.querySelector("[data-testid=stApp]");
  let quiet = 0;
  holding = setInterval(() => {
    main().scrollTop = top;
    quiet = app.dataset.testScriptState === "notRunning" ? quiet + 1 : 0;
    if (quiet > LAYOUT_FRAMES) release();
  }, 30);
}
