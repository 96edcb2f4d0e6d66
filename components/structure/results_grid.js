// Shows tables that Python wrote and escaped, and reports which of the paper's tables was clicked.

export default function ({ data, parentElement, setTriggerValue }) {
  const root = (parentElement.results ??= parentElement.appendChild(document.createElement("div")));
  if (root.shown !== data) root.innerHTML = root.shown = data;
  root.onclick = ({ target }) => {
    const table = target.closest("[data-table]")?.dataset.table;
    if (table) setTriggerValue("table", table);
  };
}
