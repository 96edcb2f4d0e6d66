"""The identifiers of an entry or a work, with those that one of them implies."""

from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.identifiers import arxiv_key, doi_key, parse_arxiv_id

_ANTHOLOGY, _ARXIV = "10.18653/v1/", "10.48550/"


def arxiv_id_of(record: Reference | Work) -> str | None:
    """Its arXiv id, which may be written as a DOI: 10.48550/arXiv.1706.03762."""
    return arxiv_key(record.arxiv_id or parse_arxiv_id(record.doi or ""))


def publishers_doi(record: Reference | Work) -> str | None:
    """Its DOI, unless that is only its arXiv id in another form."""
    doi = doi_key(record.doi)
    return None if doi and doi.startswith(_ARXIV) else doi


def anthology_id(doi: str | None) -> str | None:
    """The ACL Anthology's id inside one of its DOIs: "N19-1423", "2022.acl-long.1"."""
    if not (doi and doi.startswith(_ANTHOLOGY)):
        return None
    id_ = doi.removeprefix(_ANTHOLOGY)
    return id_ if id_[:1].isdecimal() else id_.upper()
