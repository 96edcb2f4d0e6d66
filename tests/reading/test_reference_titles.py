"""Reference styles of many fields. The title stands in angle brackets."""

import pytest

from graphmind.core.reading.references import parse_reference


@pytest.mark.parametrize(
    "entry",
    [
        # Vancouver and its kin
        "Roe A, Doe B Jr, Poe C 3rd. <Sleep in shift workers>. Lancet 2019;12:1-9.",
        "Roe A, Doe B. 2019 <Sleep in shift workers>. Proc. R. Soc. B 268, 1934–1942.",
        "Roe A B and Doe C 2019 <Sleep in shift workers> J. Phys. A 20 101",
        "Roe AB,Doe C,et al.<Sleep in shift workers>. Med Phys. 2019;40:311.",
        "Roe A. <Sample Sizes for Rank Tests and Others>. 2019. Available from: https://example.org",
        "Roe A, Doe B. <Sleep at work>[J]. Sleep, 2019, 12(3): 1-9.",
        "Sleep: Better Nights Work Group. <A guideline for sleep>. Sleep Suppl 2019; 3: 1–150",
        "National Highway Administration: <Sleep at the wheel>. 2019.",
        "Roe A (2019) <Sleep in shift workers> Available from URL: https://example.org",
        # Springer
        "Roe A, Doe B (2019) <Sleep in shift workers>. Springer, Berlin",
        "Roe, A., Doe, b.c.: <Sleep in shift workers>. In: CVPR. pp. 1–9 (2019) 2, 5",
        "Roe, A.: <Sleep in shift workers> (2019) (cit. on pp. 2, 3)",
        # Chemistry and physics
        "Roe, A.; vanderDoe, B. C.; Poe, D. <Sleep in shift workers>. Sleep 2019, 12, 1–9.",
        "Roe, A.; Doe, B. <Where is sleep heading?> Drug Discov. Today 2019, 21, 325–332.",
        "Roe, A. <A Value for Sleep>; Some Press: Santa Monica, CA, 2019.",
        "Roe, A.; Doe, B. <Sleep in Shift Workers>. Int. J. Sleep 2019, 17, 1729. [CrossRef]",
        "Roe, A.; Doe, B. <Sleep in Shift Workers>. J. Phys. Conf. Ser. 2019, 1963, 012140.",
        "Roe, A. <A Value for Sleep>; Springer: Berlin/Heidelberg, Germany, 2019.",
        "Roe, A. <A Value for Sleep>; Wiley, 2019.",
        "Roe, A. van der; Doe, B. <Sleep in shift workers>. Sleep 2019, 12, 1–9.",
        "Roe, A.; Doe, B. <J. Am. Chem. Soc. 2019, 141, 1234–1240>.",
        "A. Roe, <Phys. Rev. A 8, 14> 2019.",
        "A. Roe, K. Doe and B. Poe, <Nucl. Phys. B 12, 345> (2019).",
        # Commas between the fields
        "A. Roe, B. Doe, <A First Course on Sleep>, Vol. 7, SIAM, 2019.",
        "A. Roe, B. Doe, <Where is sleep heading?> Sleep Res. (2019) 12.",
        "A. Roe and B. Doe, editors. <Foundations of Sleep>. Some Press, 2019.",
        "A. Roe and B. C. Doe, , “<Sleep in shift workers>,” IEEE Trans. Sleep, vol. 5, 2019.",
        'A. Roe, "<Tuning "what-if" gates>," in Proc. ICML, 2019.',
        "Ann J. C. H. Roe and Ben Doe. <Learning to sleep>. Machine Learning, 8:279–292, 2019.",
        "A. Roe, B. Doe, <Sleep in shift workers>, npj Sleep Research (2019). doi:10.1000/1.",
        "Roe, A. and Doe, B. C.: <Sleep in shift workers>, Sleep research, 5, 37–82, 2019.",
        "Roe, A.: <Sleep, work and play>, Some University Press, 2019.",
        "Ann Roe, Ben Doe, <Sleep in shift workers>, Sleep Res. 41 (6) (2019) 68.",
        "Ann Roe, <A plain view of sleep>, Inf. Process. Manag. 39 (1) (2019) 45–65.",
        "Ann Roe, Ben Doe and Cy Poe, <Sleep in shift workers>, Sleep 12 (2019) 1–9.",
        "A. B. Ann Roe, Ben Doe, “<Sleep in shift workers>,” CVPR, 2019.",
        # Two sentences, and what only looks like the second
        "Roe A. <Sleep in shift workers. A prospective cohort study>. J Sleep Res. 2019;55:399.",
        "Roe, A. <Sleep at work. Part I: Synthesis of the data>. Cell Biol. 96, 733–749 (2019).",
        "Roe A. <Sleep in shift workers>. British medical bulletin. 2019;92(1):7–32.",
        "Ann Roe. <Learning to sleep>. Adaptive computation and machine learning. MIT Press, 2019.",
        "Ann Roe and Ben Doe. <Learning to sleep>. 04 2019.",
        "Ann Roe and Ben Doe. 2019. <Learning to sleep>. 1:8493–8502.",
        # Misprinted or unusual names, which the date shows the end of
        "Roe, J. Ann and Ben E. Doe. 2019. “<Sleep in Shift Workers>.” Poetics 95:101710.",
        "Roe, A. R., doe, B. F., and Poe, C. V., 2019. <Sleep in shift workers>. Sleep, 24:1–9.",
        # Groups, books and translations
        "Sleep team. (2019). <A sleep diary>. Some Software. https://example.org",
        "ann roe, ben doe, and cy poe. 2019. <sleep in shift workers>. sleep 36, 1–9.",
        "Roe, A. (2019). [<Sleep in shift workers>]. Medycyna Snu, 46(4), 407–414.",
        "Roe, A. <Sleep in Shift Workers> (Some Press, 2019).",
        "Roe, A. (2019). <The theory of “sleep debt.”> Journal of Sleep, 33(3), 331–364.",
        "Roe, A. (2019). <Growth of E. coli at night>. Cell, 12, 1–9.",
    ],
)
def test_the_title_and_year_are_found(entry):
    reference = parse_reference(entry.replace("<", "").replace(">", ""), "1")
    assert reference.title == entry[entry.index("<") + 1 : entry.index(">")]
    assert reference.year == 2019
    assert reference.authors
