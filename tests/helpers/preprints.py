"""A loopback OAI-PMH server that answers as arXiv's does."""

import datetime as dt
from contextlib import contextmanager
from types import SimpleNamespace
from xml.sax.saxutils import escape

from helpers.server import serve

SETS = {"cs:cs:LG", "cs:cs:CL", "cs:cs:CV", "cs:cs:AI", "cs:cs:RO", "stat:stat:ML"}
AUTHORS = "Ada Quill (Some Lab, (1)), Bo Renner, Jr. and\n  Cy Stone"


def preprint(number, changed=None, **fields):
    """Posted in that month of 2025. `authors` is one string with TeX, as arXiv keeps it."""
    id, posted = fields.get("id", f"25{number:02}.0000{number}"), dt.date(2025, number, 10)
    posted = fields.get("posted", posted)
    usual = {"title": f"Preprint\n  number {id}", "abstract": "  We study $x < y$.\n", "doi": ""}
    usual |= {"id": id, "posted": posted, "authors": AUTHORS, "sets": {"cs:cs:LG"}}
    return SimpleNamespace(**usual | fields, changed=changed or posted)


@contextmanager
def serve_preprints(monkeypatch):
    """Five preprints of cs.LG in `server.records`. A token is good until `server.today` changes."""

    def answer(request):
        query, skip = request.query, 0
        if token := query.get("resumptionToken"):
            day, name, start, until, skip = token.split("&")
            if day != str(server.today):
                return _error("badResumptionToken")
            if query.keys() != {"verb", "resumptionToken"}:
                return _error("badArgument")
        else:
            name, start = query["set"], query.get("from", "2005-09-16")
            until = query.get("until", str(server.today))
        if name not in SETS or query.get("metadataPrefix", "arXivRaw") != "arXivRaw":
            return _error("badArgument", "Reason: Set does not exist")
        if not "2005-09-16" <= start <= until <= str(server.today):
            return _error("badArgument", "Reason: a date is too early or too late")
        listed = [r for r in server.records if name in r.sets and start <= str(r.changed) <= until]
        if not listed:
            return _error("noRecordsMatch")
        end = int(skip) + server.page
        token = f"{server.today}&{name}&{start}&{until}&{end}" if end < len(listed) else ""
        records = "".join(map(_record, listed[int(skip) : end]))
        token = f"<resumptionToken>{escape(token)}</resumptionToken>"
        return _reply(f"<ListRecords>{records}{token}</ListRecords>")

    def _error(code, text=""):
        return _reply(f"<error code='{code}'>{text}</error>")

    def _reply(content):
        return (
            '<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
            f"<responseDate>{server.today}T08:00:00Z</responseDate>{content}</OAI-PMH>"
        )

    with serve(answer) as server:
        server.today, server.page = dt.date(2025, 7, 1), 2
        server.records = [preprint(number) for number in range(1, 6)]
        monkeypatch.setenv("GRAPHMIND_ARXIV_OAI_URL", f"{server.url}/oai")
        yield server


def _record(record):
    doi = f"<doi>{record.doi}</doi>" if record.doi else ""
    return f"""<record>
      <header><identifier>oai:arXiv.org:{record.id}</identifier>
        <datestamp>{record.changed}</datestamp></header>
      <metadata><arXivRaw xmlns="http://arxiv.org/OAI/arXivRaw/"><id>{record.id}</id>
        <version version="v1"><date>{record.posted:%a, %d %b %Y} 10:00:00 GMT</date></version>
        <version version="v2"><date>{record.changed:%a, %d %b %Y} 11:00:00 GMT</date></version>
        <title>{escape(record.title)}</title><authors>{escape(record.authors)}</authors>{doi}
        <abstract>{escape(record.abstract)}</abstract></arXivRaw></metadata></record>"""
