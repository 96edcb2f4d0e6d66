// Gives each click or key press at most one entry in the browser's history, so that Back undoes it.
//
// Streamlit follows a link with two entries, one for the page and one for its query, in either
// order. Here the second takes the place of the first. This file is joined to scroll.js.

const push = history.pushState.bind(history);
let acted = false;

for (const type of ["pointerdown", "click", "keydown"]) addEventListener(type, () => (acted = true), true);

history.pushState = (...entry) => {
  if (acted) push(...entry);
  else history.replaceState(...entry);
  acted = false;
};

