"""Sentences in the authors' voice that claim no contribution."""

import re

from graphmind.core.language.cues import BOAST, OFFER, cue

_SECTION = r"(?:sections?|sec\.|§|appendix|chapter) ?(?:\d|[IVX]+\b|[A-Z]\b)"
_ROADMAP = re.compile(
    rf"^(?:\w+,? ){{0,3}}{_SECTION}|{_SECTION}.*[,;].* in {_SECTION}", re.IGNORECASE
)
_ASIDE = re.compile(r",? (?:while|which|thereby|resulting|leading)\b|, (?:and )?\w+ing\b")
_FIGURE = re.compile(r"\d ?(?:\\?%|×|x\b|\$?\\times| points?\b| times\b)|\b\d+\.\d+\b")
_WINS = cue(
    BOAST.pattern,
    r"(achiev|attain|obtain|deliver|yield|exhibit|show|demonstrat|match|ha[sv])\w* ([\w-]+,? ){0,5}"
    r"(performance|results|accuracy|improvements?|gains?|speed-?ups?|scores?|quality)",
    r"(improv|boost|enhanc)\w+ ([\w-]+ ){0,3}(performance|accuracy|scores?|results)",
    r"(achiev|obtain)\w+ (an? )?(more accurate|better|higher|faster)",
    r"(consistently|significantly|substantially) (improv|enhanc|reduc|boost)\w+",
)
_OWN_METHOD = cue(
    r"(our|the proposed|this) ([\w-]+ )?(method|approach|model|framework|algorithm)s?"
)
_EXPERIMENTS = cue(
    r"^([\w-]+,? ){0,4}(experiments?|evaluations?|(experimental|empirical|numerical) \w+|results)",
    r"we (\w+ )?(evaluate|validate|test|verify|conduct|perform)|set of experiments",
)
_OFFERS_TESTS = r"(present|design)\w* (\w+ ){0,4}(results|experiments)"
_DISCOVERY = cue(
    r"(find|found|observe|discover|uncover|identify|prove)s?|reveal\w*|theoretical\w*|provabl\w+",
    r"bounds?|regret|(sample|query|oracle) complexity|convergence rate|guarantees?",
)
_SHOWS_OFF = cue(
    r"(demonstrat|illustrat|validat|showcas|verif)\w+ (this|our|the (proposed|effective|effic|util"
    r"|benefit|advantage|potential|superior|applicab|practical))\w*(?! \w+ (is|are|can)\b)",
)
_OUTLOOK = cue(
    r"(offer|provid|lay|establish|open)\w* ([\w-]+,? ){0,4}(foundation (for|of)|avenues?|groundwork"
    r"|(new|valuable|useful|practical) (insights?|directions?|possibilities))",
    r"our (work|findings|results) (aims?|highlights?|underscores?)|(step|path) towards?",
    r"answer to this question\.$|^overall, our|address\w* a (\w+ )?gap",
)


def is_filler(sentence: str, name: str) -> bool:
    """A roadmap, a report of how well the method does, or an outlook."""
    if _ROADMAP.search(sentence):
        return True
    main = _ASIDE.split(sentence, maxsplit=1)[0] if len(sentence) > 100 else sentence
    main = main if len(main) > 50 else sentence
    if OFFER.search(main) and not re.search(_OFFERS_TESTS, main):
        return False
    return bool(_OUTLOOK.search(main) or _SHOWS_OFF.search(main)) or _reports_score(main, name)


def _reports_score(sentence: str, name: str) -> bool:
    """What is found about other people's methods, or proved, is a finding and no score."""
    is_own = bool(_OWN_METHOD.search(sentence) or (name and name in sentence))
    if _DISCOVERY.search(sentence) and not (is_own and BOAST.search(sentence)):
        return False
    if _EXPERIMENTS.search(sentence):
        return is_own or " that " not in sentence or bool(_WINS.search(sentence))
    changes = re.search(r"\b(achiev|improv|reduc|reach|increas|accelerat|boost|sav)\w+", sentence)
    has_score = changes and _FIGURE.search(sentence)
    # "Our state-of-the-art model" reports a win. "Analogs of state-of-the-art methods" does not.
    wins = _WINS.search(re.sub(r"\b(of|in|for) state.of.the.art", "", sentence))
    return bool(has_score or wins)
