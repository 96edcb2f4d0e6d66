import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.records.neighbours import Work
from graphmind.core.support.markup import plain_names, plain_text


@pytest.mark.parametrize(
    ("raw", "plain"),
    [
        (r"a \emph{new} and {\em old} $\textbf{idea}$", "a new and old idea"),
        (r"96.4\% at 3$\times$ the speed", "96.4% at 3× the speed"),
        (r"$\tilde{O}(\sqrt{T})$ regret~\cite{roe}", "Õ(√T) regret"),
        (r"$\frac{1}{n+1}$ of $\log n$", "1/(n+1) of log n"),
        (r"Schr\"odinger's \emphlost braces", "Schrödinger's lost braces"),
        ("**SE**mantic *search*", "SEmantic search"),
        ("It costs $5 or $10, with A* and 2*3*4.", "It costs $5 or $10, with A* and 2*3*4."),
    ],
)
def test_markup_becomes_plain_text(raw, plain):
    assert plain_text(raw) == plain


@given(st.lists(st.sampled_from([*"\\${}^_* a1", r"\frac", r"\emph"]), max_size=20).map("".join))
def test_no_command_survives(text):
    assert "\\a" not in plain_text(text)
    assert "\\emph" not in plain_text(text)


def test_a_work_that_was_stored_with_markup_loads_without():
    stored = r'{"id": "w", "title": "\\textsc{Vox}", "abstract": "An \\emph{old} idea."}'
    work = Work.model_validate_json(stored)
    assert (work.title, work.abstract) == ("Vox", "An old idea.")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (r"J\"urgen Schmidhuber", "Jürgen Schmidhuber"),
        (r"Cs{\'{a}}ba Szepesv\'ari", "Csába Szepesvári"),
        (r"Petar Veli\v{c}kovi\'c", "Petar Veličković"),
        (r"Tom\'a\v s Mikolov", "Tomáš Mikolov"),
        (r"\c{C}a\u{g}lar G\"ul\c cehre", "Çağlar Gülçehre"),
        (r"Mart\'{\i}n Garc\'\i a", "Martín García"),
        (r"Anders S{\o}gaard", "Anders Søgaard"),
        (r"Micha\l Wei\ss", "Michał Weiß"),
        (r"Jo\~ao P.~Erd\H{o}s$^{1,2}$", "João P. Erdős"),
        (r"{van der Maaten} \textbf{AT\&T}", "van der Maaten AT&T"),
        (r"Matej Ze\vcević", "Matej Zečević"),
        (r"\Matthew Lease", "Matthew Lease"),
        (r"Benedikt B\\\"{u}nz", "Benedikt Bünz"),
        ("Zoë O'Neil", "Zoë O'Neil"),
    ],
)
def test_tex_in_a_name_becomes_its_letters(typed, name):
    assert plain_names((typed,)) == plain_names((name,)) == (name,)
