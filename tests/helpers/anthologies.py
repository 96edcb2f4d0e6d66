"""A loopback copy of the two anthologies' repositories, as GitHub serves them."""

import gzip
import hashlib
import json
from contextlib import contextmanager
from email.utils import formatdate

from helpers.server import Reply, serve

ML, ACL = "rbnyng/mlanthology", "acl-org/acl-anthology"
ACL_XML = """<?xml version='1.0' encoding='UTF-8'?>
<collection id="{collection}"><volume id="1">
  <meta><month>July</month><year>2019</year><venue>acl</venue></meta>
  <frontmatter><url>front</url></frontmatter>
  <paper id="3">
    <title>Parsing with <fixed-case>BERT</fixed-case> &amp; Friends</title>
    <author><first>Zoë</first><last>Wren</last></author>
    <abstract>We parse in <tex-math>O(n)</tex-math> time.</abstract>
    <doi>10.1000/parse</doi>
  </paper>
  <paper id="4"><title>Withdrawn</title><retracted date="2020-01-01"/></paper>
</volume></collection>"""

EVENT_XML = """<?xml version='1.0' encoding='UTF-8'?>
<collection id="{collection}"><event id="some-event">
  <colocated><volume-id>2024.workshop-1</volume-id></colocated>
</event></collection>"""


def joint_proceedings(year, host, guest):
    """One paper, in the file of the venue that is named first."""
    return (
        f'<collection id="{year}.{host}"><volume id="main"><meta><year>{year}</year>'
        f"<venue>{host}</venue><venue>{guest}</venue></meta>"
        f'<paper id="1"><title>A paper of {guest} {year}</title></paper></volume></collection>'
    )


def quota_used_up(seconds):
    """As the API answers after 60 requests in an hour."""
    now = 1_800_000_000
    headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": now + seconds}
    date = {"Date": formatdate(now, usegmt=True)}
    return Reply({"message": "API rate limit exceeded"}, 403, headers | date)


def ml_anthology_file(*titles, year=2022):
    shared = {"authors": [{"given": "Ada", "family": "Quill"}], "year": str(year), "venue": "colt"}
    papers = [{"bibtex_key": title, "title": title, **shared} for title in titles]
    return gzip.compress(json.dumps({"venue": "colt", "papers": papers}).encode(), mtime=0)


@contextmanager
def serve_anthologies(monkeypatch):
    """Four papers in three files. Change `server.files`; a Reply there is sent as it is.

    Each Reply in `server.refusals` answers one request, before any other answer.
    """
    files = {
        (ML, "data/papers/colt-2021.json.gz"): ml_anthology_file("Boosting", "Online Learning"),
        (ML, "data/papers/colt-2022.json.gz"): ml_anthology_file("Sparse Regression"),
        (ML, "README.md"): b"Not papers",
        (ACL, "data/xml/P19.xml"): ACL_XML.format(collection="P19").encode(),
        (ACL, "data/xml/2019.acl.xml"): EVENT_XML.format(collection="2019.acl"),
        (ACL, "data/xml/2020.smallworkshop.xml"): b"Not a main venue",
    }

    def answer(request):
        if server.refusals:
            return server.refusals.pop(0)
        for repository in (ML, ACL):
            if request.path == f"/repos/{repository}/git/trees/HEAD":
                own = {path: body for (repo, path), body in files.items() if repo == repository}
                return {"tree": [{"path": path, "sha": _sha(body)} for path, body in own.items()]}
        repository, _, path = request.path[1:].partition("/HEAD/")
        return files.get((repository, path), Reply(status=404))

    with serve(answer) as server:
        server.files, server.refusals = files, []
        monkeypatch.setenv("GRAPHMIND_GITHUB_API_URL", server.url)
        monkeypatch.setenv("GRAPHMIND_GITHUB_RAW_URL", server.url)
        yield server


def _sha(body):
    return hashlib.sha1(repr(body).encode()).hexdigest()
