"""How journals, conferences and publishers are written in a reference."""

import re

YEAR = r"(?:1[6-9]|20)\d\d"

# Words that open the short names of journals, and are no words themselves.
_SHORTENED = """
Acad Acc Adv Agric Am Amer Anal Angew Ann Annu Appl Arch Artif Assoc Astron Astrophys Atmos Behav
Ber Biochem Bioinform Biol Biomed Biophys Biotechnol Br Bull Catal Chem Clim Clin Cogn Commun Comp
Comput Condens Conf Cryst Crystallogr Curr Dyn Ecol Econ Educ Electrochem Electron Eng Engl Environ
Epidemiol Eur Europhys Evol Exp Fiz Genet Geophys IEICE Immunol Ind Inf Inorg Instrum Int Intell
Jpn Lect Lett Magn Mater Math Mech Med Microbiol Mod Mol Mon Nat Natl Netw Neurosci Nucl Numer Oper
Opt Optim Org Philos Phys Physiol Polym Probab Proc Prog Psychol Publ Rep Rev Sci Soc Softw Sov
Spectrosc Stat Statist Struct Symp Syst Technol Theor Trans Zh
"""
ABBREVIATION = rf"(?:{'|'.join(_SHORTENED.split())})\."
_SHORT_WORD = rf"(?:[JZ]\.|{ABBREVIATION})"
_NAME_WORD = r"(?:[A-Z][\w&’'–:-]*+|npj|e[A-Z]\w+|of|and|the|in|on|for|de|&)"
_NUMBER = r"\(?[A-Z]{0,2}\d\w*+(?:[–-]\w++)?\)?"
_VOLUME = (
    rf"(?:\d{{1,4}} ?\((?:\w{{3,9}}\.? )?\d|\d{{1,4}}[,:] ?[A-Za-z]?\d|{YEAR}(?: \w{{3}})?[;,] ?\d"
    r"|(?i:vol(?:ume|\.)) ?\d++(?!: [A-Z]))"
)

# Where it stands after a comma or a question mark, this is surely no part of a title.
SURE_VENUE = (
    rf"(?:(?:{_NAME_WORD} ){{0,4}}{ABBREVIATION}|J\. |[Ii]n: |in [A-Z‘“]\w+ [A-Z\dao]|arXiv"
    rf"|(?:{_NAME_WORD} ){{0,11}}{_NAME_WORD},? {_VOLUME}"
    r"|(?i:volume|vol\.|pp?\.|pages) ?\d++(?!: [A-Z])"
    r"|eds?\. [A-Z]|\(?\d+(?:st|nd|rd|th)\.? [Ee]d|(?:Ph\.? ?D\.?|Master[’']s) (?i:thesis|diss))"
)
VENUE = (
    rf"(?:{SURE_VENUE}|[Ii]n[: ]|(?i:arxiv|biorxiv|corr\b|preprint|url\b|https?:|doi\b)|Proc"
    r"|Advances|Journal|Commun|IEEE|ACM|SIAM|Trans|International|Conference|Nature|Science"
    rf"|Tech(?:nical|\.) |[A-Z][A-Za-z]*[A-Z]\b ?[,(\d]|{YEAR}\b"
    r"|[A-Z][\w& ]{2,60}(?:, (?:vol|pp|pages|\d)|\. (?:\d{1,3}\b|\d{4}[ ;,]))"
    r"|(?:[\w&’'-]+ ){0,4}(?:Press|Publish\w+|Springer|Wiley|Elsevier|\w+-(?:Wesley|Hill|Hall)"
    r"|University|Working Paper|Foundation for|Conference|Workshop|Symposium)\b)"
)
NUMBERED_NAME = rf"(?:{_NAME_WORD}\.? ){{0,6}}{_NAME_WORD}[.,]? \(?\d"  # "Drug Discov. Today 2016"
# A journal that no punctuation parts from the title: "... of experts J. Phys. A 20 101".
RUN_ON_JOURNAL = rf" (?={_SHORT_WORD}(?: [A-Z]\w*\.?){{0,6}} \d+ \w?\d)"

_PLACE = re.compile(
    rf"(?:(?:{_NAME_WORD} ){{0,3}}(?P<short>{_SHORT_WORD}|[A-Z][a-z]{{1,5}}\.(?= [A-Z]\w*\.))"
    rf"(?:[ -]?[A-Za-z][\w&:-]*+\.?){{0,7}}|(?:{_NAME_WORD} ){{0,5}}{_NAME_WORD}(?: [a-z]\b)?)"
    rf"(?P<numbers>\.?(?:[,;:]? ?{_NUMBER}){{2,5}})(?=[.,;]| [\[(]| arXiv| doi| http|$)"
)


def leading_place(text: str) -> str:
    """The journal, volume and page, if `text` opens with them: many journals print no titles."""
    place = _PLACE.match(text)
    if not place or re.search(r"\d\.\d", text[: place.end() + 2]):
        return ""  # A version: "Gemini 2.5".
    numbers = re.findall(_NUMBER, re.sub(rf"\b{YEAR}\b", "", place["numbers"], count=1))
    dated = re.search(rf"\d, \d\d? {YEAR}", place[0])  # "Veo 2, 12 2024"
    if not place["short"] and (len(numbers) < 2 or dated):
        return ""
    return re.sub(rf",? \({YEAR}\)$|(?<=\d) {YEAR}$", "", place[0])
