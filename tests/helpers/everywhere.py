"""Every page and every export format, so that one added later is held to the same rules."""

import pkgutil
import re
from contextlib import suppress

from graphmind import pages
from graphmind.core.workflows import exporting
from helpers.pages import open_page, shown


def _all_text(page):
    tables = [table.value.to_csv() for table in page.dataframe]
    canvases = [str(canvas.proto) for canvas in page.get("bidi_component")]
    fields = [str(field.value) for field in page.text_area]
    return "\n".join([shown(page), *tables, *canvases, *fields])


def _views(name, page):
    """The page as it opens, then in each of its other views and in its log dialog."""
    yield name, _all_text(page)
    with suppress(StopIteration):
        for view in next(g for g in page.get("button_group") if g.label == "View").options[1:]:
            next(g for g in page.get("button_group") if g.label == "View").set_value(view).run()
            yield f"{name}: {view}", _all_text(page)
    if name == "assessment":
        next(b for b in page.button if b.label == "Confidentiality").click().run()
        yield "the paper's log", _all_text(page)


def exports(paper):
    return {kind.name: exporting.export(paper, kind).decode() for kind in exporting.formats()}


def everywhere(paper, work="uncited"):
    """All that a user can see of a paper or take away, by where."""
    found = exports(paper)
    for module in pkgutil.iter_modules(pages.__path__):
        if module.name != "benchmark":  # It shows data sets, and nothing from the workspace.
            address = {"paper": paper, "work": work, "node": "claim-1"}
            found |= _views(module.name, open_page(module.name, **address, tab="Confidentiality"))
    return found


def places(found, pattern):
    return [place for place, text in found.items() if re.search(pattern, text)]
