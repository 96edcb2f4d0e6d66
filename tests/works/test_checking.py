import pytest

from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.works.checking import check_entry

TEAM = ("Ada Quill", "Bo Renner", "José Muñoz-Stone", "Wei Zhang")
TITLE = "Pruning Convolutional Filters by Their Effect on the Loss"
WORK = Work(id="w", title=TITLE, abstract="We prune.", authors=TEAM, year=2021, venue="neurips")
PREPRINT = {"venue": "arXiv preprint"}
OTHER = Work(
    id="other",
    title="Regret Bounds for Bandits",
    abstract="We bound regret.",
    authors=("Cy Stone", "Di Umber"),
    year=2017,
    arxiv_id="1706.00001",
    doi="10.1000/7",
)


def check(records=(WORK,), edition="", **changes):
    fields = {"title": TITLE, "authors": TEAM, "year": 2021, "venue": "NeurIPS"} | changes
    return check_entry(Reference(id="1", **fields), records, edition)


def outcome(*records, **changes):
    found = check(records or (WORK,), **changes).check
    return " ".join([found.state, *(difference.field for difference in found.differences)])


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"title": "Pruning convolutional lters by their eect on the loss"},  # Lost ligatures.
        {"title": "Pruning convo-lutional filters by their effect on loss."},
        {"authors": ["A. Quill", "B. Renner", "J. Munoz Stone", "W. Zhang"]},
        {"authors": ["Quill A", "Renner Bo", "Jose Munoz", "Zhang Wei"]},
        {"authors": ["Bo Renner", "Ada M. Quill", "José Muñoz-Stone", "David Zhang 0001"]},
        {"authors": ["Ada Quill"], "et_al": True},
        {"authors": ["Pruning Team"]},
        {"authors": ["Quill", "Renner"]},
        {"venue": "Advances in Neural Information Processing Systems 34", "year": 2022},
        {"venue": "Adv. Neural Inf. Process. Syst."},
        {"venue": "Proc. NIPS'21", "doi": "10.5555/3540261.1"},
        {"year": 2019, **PREPRINT},
        {"year": 2024, "arxiv_id": "2001.00001", "doi": "10.48550/arXiv.2001.00001", **PREPRINT},
        {"venue": "", "year": None},
    ],
)
def test_the_ways_in_which_people_rightly_cite_a_work_are_found(changes):
    assert outcome(**changes) == "found"
    assert check(**changes).work == WORK


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("title", "Pruning Convolutional Filters via Their Effect on the Loss"),
        ("title", "Pruning Recurrent Filters by Their Effect on the Loss"),
        ("authors", ["Ada Quill", "Wei Zhang"]),
        ("authors", [*TEAM, "Ed Vale"]),
        ("authors", ["Ed Vale", "Flo Yew"]),
        ("authors", ["Ed Quill", "Flo Renner", "Gus Stone", "Hui Zhang"]),
        ("year", 2024),
        ("year", 2099),
        ("venue", "International Conference on Machine Learning"),
        ("venue", "Symposium on Regularisation Techniques"),
        ("doi", "10.99999/abc.123"),
    ],
)
def test_a_field_that_contradicts_the_record_is_a_mismatch(field, value):
    assert outcome(**{field: value}) == f"mismatch {field}"


@pytest.mark.parametrize(
    ("field", "changes"),
    [
        ("venue", {"venue": "IEEE Trans. Pattern Anal. Mach. Intell."}),
        ("venue", {"venue": "ICML 2021 Workshop on Sparsity"}),
        ("title", {"title": "Pruning Filters by Their Effect on the Training Loss", **PREPRINT}),
        ("authors", {"authors": TEAM[:3], **PREPRINT}),
        ("authors", {"authors": TEAM[:1]}),
        ("authors", {"authors": ["Vale", "Yew"]}),
        ("authors", {"authors": ["Ada Yew", *TEAM[1:]]}),
        ("year", {"year": 2020}),
        ("year", {"year": 2024, "venue": "Proc. NIPS '21"}),
        ("arxiv_id", {"arxiv_id": "2505.00001"}),
        ("authors", {"authors": ["Ed Vale", "Flo Yew"], "doubtful": True}),
        ("year", {"year": 2024, "kind": "book"}),
    ],
)
def test_what_may_be_another_version_or_misread_is_neither_found_nor_flagged(field, changes):
    assert outcome(**changes) == f"unchecked {field}"
    assert not check(**changes).check.needs_a_look


def test_a_published_paper_may_be_cited_under_the_title_and_authors_of_its_preprint():
    first = {"title": "Loss-Aware Filter Removal", "authors": TEAM[:2]}
    assert outcome(WORK, WORK.but(venue="arXiv", year=2020, **first), **first) == "found"


@pytest.mark.parametrize("change", [{"year": 2024}, {"venue": "AAAI"}])
@pytest.mark.parametrize("venue", ["arXiv", "jmlr", "icmlw", ""])
def test_another_version_excuses_no_wrong_year_or_venue(change, venue):
    assert outcome(WORK.but(venue=venue), WORK, **change) == f"mismatch {next(iter(change))}"


def test_a_preprint_is_not_the_conference_paper_that_it_is_cited_as():
    preprint = WORK.but(venue="arXiv")
    assert outcome(preprint) == "unchecked venue"
    assert outcome(preprint, edition="NeurIPS 2021") == "mismatch venue"


@pytest.mark.parametrize("venue", ["findings", "cvprw"])
def test_findings_and_printed_workshops_may_be_cited_under_their_conference(venue):
    work = WORK.but(id="2021.findings-acl.9", venue=venue)
    assert outcome(work, venue="ACL" if venue == "findings" else "CVPR") == "found"


def test_a_record_whose_authors_are_cut_short_does_not_count_against_a_longer_list():
    names = [f"Ada {letter * 5}" for letter in "BCDEFGHIJKLM"]
    assert outcome(WORK.but(authors=names[:8]), authors=names) == "found"
    assert outcome(WORK.but(authors=names[:10]), authors=names) == "mismatch authors"


@pytest.mark.parametrize("identifier", [{"arxiv_id": "1706.00001v2"}, {"doi": "10.1000/7"}])
@pytest.mark.parametrize("authors", [TEAM, OTHER.authors, ()])
def test_another_papers_identifier_is_a_mismatch_and_lends_no_abstract(identifier, authors):
    found, work, _ = check(
        [OTHER], title="Quantum Gravity for Llamas", authors=authors, **identifier
    )
    assert (found.state, found.id_owner.id, found.differences[0].field) == (
        "mismatch",
        "other",
        "title",
    )
    assert work is None


def test_a_real_entry_with_another_papers_identifier_keeps_its_own_abstract():
    found, work, _ = check([OTHER, WORK], arxiv_id=OTHER.arxiv_id)
    assert (found.known.id, found.id_owner.id, work) == ("w", "other", WORK)
    assert [(d.field, d.cited) for d in found.differences] == [("arxiv_id", "1706.00001")]


def test_a_namesake_and_a_sequel_are_other_papers():
    namesake = {"title": "Deep Learning", "authors": ["Ed Vale"], "venue": "Nature"}
    assert check([WORK.but(title="Deep Learning")], **namesake).work is None
    assert outcome(WORK.but(title="Deep Learning"), **namesake) == "not_found"
    rivals = {"title": "Deep Learning", "authors": ["Ed Quillon", "Flo Yew"], **PREPRINT}
    assert outcome(WORK.but(title="Deep Learning"), **rivals) == "not_found"
    assert outcome(title=f"{TITLE} 2", **PREPRINT) == "not_found"


def test_not_found_stands_out_only_for_a_sure_reading_of_an_edition_held_in_full():
    assert check([], "NeurIPS 2021").check.absent_from == "NeurIPS 2021"
    assert not check([]).check.needs_a_look
    assert not check([], "NeurIPS 2021", doubtful=True).check.needs_a_look


def test_the_authors_of_an_anonymous_entry_are_never_shown():
    found, work, _ = check(authors=["Anonymous Authors"])
    assert (found.state, found.works, found.differences, work) == ("unchecked", [], (), None)


@pytest.mark.parametrize(
    ("cited", "known"), [("Henrik Aanæs", "Henrik Aanaes"), ("Eric Price", "ecprice")]
)
def test_a_record_may_spell_a_name_in_ascii_or_give_a_user_name(cited, known):
    assert outcome(WORK.but(authors=(*TEAM, known)), authors=(*TEAM, cited)) == "found"


def test_a_large_teams_preprint_may_open_with_names_that_a_cut_record_lacks():
    names = [f"{letter}da {letter * 5}" for letter in "BCDEFGHIJKLMNOPQRST"]
    cited = {"authors": names[10:], "et_al": True}
    assert outcome(WORK.but(authors=names[:8]), **cited, **PREPRINT) == "unchecked authors"
    assert outcome(WORK.but(authors=names[:8]), **cited) == "mismatch authors"
    assert outcome(WORK.but(authors=names[:10]), **cited, **PREPRINT) == "mismatch authors"


def test_a_like_title_with_an_arxiv_id_of_its_own_is_another_work_of_the_team():
    entry = {"title": "Pruning Convolutional Filters", "arxiv_id": "2109.00002", **PREPRINT}
    assert outcome(WORK.but(arxiv_id="2101.00001"), **entry) == "not_found"


def test_a_doi_may_be_cut_or_run_into_the_number_after_it():
    work = WORK.but(doi="10.52202/1.234")
    assert outcome(work, doi="10.52202/1.2") == outcome(work, doi="10.52202/1.234.6") == "found"
    assert outcome(work, doi="10.52202/1.2345") == "mismatch doi"


@pytest.mark.parametrize(
    ("cited", "known", "state"),
    [
        ("Rényi α-divergence for bandits", "Renyi Alpha-Divergence for Bandits", "found"),
        ("Delayed bandits by TD(lambda)", "Delayed Bandits by TD(λ)", "found"),
        ("Depth vs. width in bandits", "Depth Versus Width in Bandits", "found"),
        ("Regret bounds for 412 delayed bandits", "Regret Bounds for Delayed Bandits", "found"),
        ("Rényi β-divergence for bandits", "Rényi α-Divergence for Bandits", "mismatch title"),
        ("Regret bounds for 100 bandits", "Regret Bounds for 300 Bandits", "mismatch title"),
    ],
)
def test_a_symbol_may_be_spelt_out_and_a_line_number_may_intrude(cited, known, state):
    assert outcome(WORK.but(title=known), title=cited) == state
