"""Picks out a text's terms: its words apart from those that every paper uses."""

from collections.abc import Mapping
from functools import lru_cache

from graphmind.core.language.words import stem, words

_EVERYDAY = """
    ability able about achieve across additionally address advantage aim al algorithm all allow
    along alternative among amount analysis analyze another any application apply approach art
    attempt available based baseline benchmark benefit best better between bridge call called case
    challenge challenging code compare comparison compelling competitive component comprehensive
    conduct consider considerable consistently contribution could crucial current data dataset deal
    demonstrate describe design detail develop different do does due each effective effectiveness
    efficacy efficient empirical empirically employ enable enhance establish et evaluate evaluation
    even existing experiment experimental explore extensive factor finally find finding first focus
    follow four framework fundamental further furthermore gain general give given good here high
    highlight how idea illustrate important improve improvement include indicate inquiry insight
    introduce investigate issue key large lead leverage limitation main make many may method
    methodology model more moreover most much multiple name namely new no not novel novelty number
    obtain offer often one only other outperform over overall overcome overview part particular
    perform performance perspective popular potential powerful preliminary present previous prior
    problem promising propose provide range real recent remarkable report research result reveal
    same scheme second section set setting several show shown significant significantly simple so
    solution solve some sota specifically standard state step strategy strong study substantial
    suggest superior superiority surpass system tackle take task technique term there thorough three
    through thus two under usage use used using utilize validate variety various verify very via way
    well what wide widely will within work world would yet yield
"""
_EVERYDAY_STEMS = frozenset(map(stem, words(_EVERYDAY)))


@lru_cache(maxsize=4096)
def terms(text: str) -> Mapping[str, str]:
    """The stems that say something about the subject, each with a word that has it."""
    return {
        root: word
        for word in words(text)
        if len(word) > 1 and not word.isdigit() and (root := stem(word)) not in _EVERYDAY_STEMS
    }
