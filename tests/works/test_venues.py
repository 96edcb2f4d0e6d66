import pytest

from graphmind.core.works.venues import editions_named, recognise


@pytest.mark.parametrize(
    ("text", "kind", "names"),
    [
        ("IEEE/CVF Conf. Comput. Vis. Pattern Recog.", "conference", "CVPR"),
        (
            "International Conference on Computer Vision and Pattern Recognition",
            "conference",
            "CVPR",
        ),
        ("Int. Conf. Mach. Learn.", "conference", "ICML"),
        ("International Conference on Machine Learning and Applications", "conference", "ICMLA"),
        ("International Conference on Neural Information Processing", "conference", ""),
        (
            "Findings of the Association for Computational Linguistics: ACL",
            "conference",
            "Findings ACL",
        ),
        ("Computer Vision, 2009 IEEE 12th International Conference on", "conference", "ICCV"),
        ("Proc. 8th Int'l Conf. Computer Vision", "conference", "ICCV"),
        ("J. Mach. Learn. Res.", "journal", "JMLR"),
        ("Tiny Papers @ ICLR", "workshop", "ICLR"),
        ("iclrw", "workshop", "ICLR"),
        ("Submitted to ICLR 2026", "preprint", ""),
        ("CoRR", "preprint", ""),
        ("Proceedings of Machine Learning Research", "none", ""),
    ],
)
def test_a_venue_is_recognised_however_it_is_written(text, kind, names):
    venue = recognise(text)
    assert (venue.kind, " ".join(series.name for series in venue.series)) == (kind, names)


def test_an_unlisted_journal_is_the_same_as_its_abbreviation():
    assert recognise("Phys. Rev. Lett.").is_same(recognise("Physical Review Letters"))
    assert not recognise("Phys. Rev. Lett.").is_same(recognise("Physics Reports"))


def test_only_a_main_conference_with_a_year_is_an_edition():
    assert editions_named("Proc. ICML", 2020) == {("ICML", 2020)}
    assert not editions_named("ICML Workshop", 2020) | editions_named("ICML", None)
    assert not editions_named("NeurIPS 2019", 2020) | editions_named("NeurIPS Competition", 2020)


def test_the_full_name_under_which_exports_cite_a_workshops_papers_is_no_edition():
    name = "Proceedings of the IEEE/CVF International Conference on Computer Vision"
    assert not editions_named(name, 2021)
    assert editions_named(f"{name} (ICCV)", 2021) == {("ICCV", 2021)}
