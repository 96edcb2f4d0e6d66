"""A paper beside one earlier work, and giving that work its full text."""

from dataclasses import dataclass
from functools import cached_property

from graphmind.core import example, reading
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.library import Library
from graphmind.core.library.open_copies import open_copy
from graphmind.core.pipeline.findings import alignment
from graphmind.core.reading.quotes import quote_selection
from graphmind.core.records.alignment import Aspect, Pair
from graphmind.core.records.assessment import Passage
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper
from graphmind.core.sources.open_pdfs import download_pdf
from graphmind.core.support.errors import BadInput, NotPermitted
from graphmind.core.support.identifiers import same_arxiv_id
from graphmind.core.support.settings import Settings, load_settings
from graphmind.core.workflows import gates, library
from graphmind.core.works.identity import distinct
from graphmind.core.works.titles import similar_title
from graphmind.core.works.wording import Wording


@dataclass(frozen=True)
class SideBySide:
    dossier: Dossier
    candidate: Candidate

    @cached_property
    def text(self) -> Paper:
        """The work's full text if there is one, else its title and abstract."""
        work, text = self.candidate.work, library.text_of(self.candidate.work)
        return text.but(abstract=work.abstract or text.abstract)

    @property
    def is_right_text(self) -> bool:
        return is_text_of(self.candidate.work, library.text_of(self.candidate.work))

    def aligned(self, aspect: Aspect) -> list[Pair]:
        return alignment.align(self.dossier.paper, self.text, self.candidate, aspect)

    def closest_to(self, claim: Node) -> list[Pair]:
        return alignment.closest(claim.statement, self.text, self.candidate)

    def selection(self, selected: str, heading: str | None = None) -> Passage:
        """The work's whole sentences that the reviewer selected. Raises BadInput if it has none."""
        quote = quote_selection(self.text, selected, heading=heading)
        return alignment.passage(quote, self.candidate)

    def nearest_claim(self, claims: list[Node]) -> Node:
        def likeness(claim: Node) -> float:
            return max(
                (p.earlier.similarity for p in self.closest_to(claim) if p.earlier), default=0
            )

        return max(claims, key=likeness)


def works_of(dossier: Dossier) -> list[Candidate]:
    """Those that the paper's pages show: to read first, in a finding, or in a group."""
    shown = [suggestion.candidate for suggestion in dossier.read_first(dossier.assessment)]
    shown += [match.candidate for finding in dossier.findings for match in finding.matches]
    shown += dossier.neighbourhood.neighbours if dossier.neighbourhood else ()
    return distinct(shown)


def side_by_side(dossier: Dossier, work_id: str) -> SideBySide:
    """The paper beside any of its candidates, or any work in the library but its own versions."""
    candidate = dossier.candidate(work_id) or dossier.works.of(_in_library(dossier, work_id))
    if dossier.works.is_version(candidate.work):
        raise NotPermitted("That may be a version of this very paper, so it is not shown.")
    return SideBySide(dossier, candidate)


def open_copy_of(work: Work) -> str | None:
    url = open_copy(work) or open_copy(Library.default().copy_of(work) or work)
    if url and (mirror := load_settings().arxiv_url) != Settings().arxiv_url:
        return url.replace("https://arxiv.org", mirror, 1)
    return url


def fetch_full_text(dossier: Dossier, work: Work) -> Paper:
    """Download and read the open copy, under the paper's consent and in its log."""
    if not (url := open_copy_of(work)):
        raise BadInput(f"No open copy of {work.titled} is known. Drop its PDF in.")
    content = download_pdf(url, gates.for_paper(dossier.id))
    return read_full_text(dossier, "The open copy", content)


def read_full_text(dossier: Dossier, name: str, content: bytes) -> Paper:
    """Nothing is stored yet, so that the reviewer can be asked about a doubtful file."""
    text = reading.read_bytes(content, name)
    if not any(section.text for section in text.body):
        raise BadInput(f"No sections were found in {name}, so it adds nothing to the abstract.")
    if dossier.as_read and text.body == dossier.as_read.body:
        raise BadInput(f"{name} is the paper under review. Drop in the earlier work.")
    return text.but(hidden_text=())


def is_text_of(work: Work, text: Paper) -> bool:
    """By its title, its arXiv id, or an abstract that says the same."""
    if similar_title(work.title, text.title) or same_arxiv_id(work.arxiv_id, text.arxiv_id):
        return True
    return Wording(work.title, work.abstract).rewrites(Wording(text.title, text.abstract))


def keep_full_text(work: Work, text: Paper) -> None:
    """In the library, where it serves every paper. A work that is only cited joins it too."""
    described = (
        work.but(abstract=work.abstract or text.abstract) if is_text_of(work, text) else work
    )
    Library.default().set_full_text(described, text)


def remove_full_text(work: Work) -> None:
    Library.default().set_full_text(work, None)


def _in_library(dossier: Dossier, work_id: str) -> Work:
    libraries = [Library.default(), *([example.library()] if dossier.example else [])]
    if work := next((work for one in libraries for work in one.get([work_id])), None):
        return work
    raise BadInput("That work is not among this paper's related work, nor in the library.")
