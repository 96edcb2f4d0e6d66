"""Whether a sentence speaks for or against a paper's novelty, by the phrases reviewers use."""

import re
from functools import lru_cache
from typing import Literal

Tone = Literal["for", "against", "neutral"]

_GAP = r"(?:[\w'’-]+,? )"  # One word.
_NOVELTY = r"(?:novelty|novelties|originality|innovations?)"
_NOVEL = r"(?:novel|original|innovative|groundbreaking)"
_NOT = r"(?:\bnot(?! only| just| seen)|n['’]t|\bcannot|\bhardly|\bneither|\bnor|\bnothing)"
_DEGREE = r"(?:(?:\w+ly|very|that|so|all|too|quite|a|an|as|be|seem|appear|to|in itself|itself) )"
_SLIGHT = (
    r"(?:limited|low|weak|marginal|modest|minor|minimal|unclear|insufficient|lacking|thin|"
    r"questionable|over-?stated|over-?claimed|diminished|small|slight|poor|not (?:\w+ )?"
    r"(?:clear|enough|sufficient|significant|strong|high|obvious|substantial))"
)
_DONE = (
    r"(?:proposed|explored|studied|done|known|introduced|investigated|established|shown|used|"
    r"employed|adopted|applied|addressed|considered|observed|discussed|presented|published)"
)
_EARLIER = r"(?:existing|known|well-known|prior|previous|earlier|established|standard)"
_A_WORK = r"(?:\[\w|et al|arxiv|\(\d{4}|(?:prior|previous|existing|earlier) |[“\"])"
_OBJECTIONS = (
    # It is not new.
    rf"{_NOT} {_DEGREE}{{0,3}}(?:{_NOVEL}\b|the first\b|new\b(?! [a-z]+s\b))",
    rf"{_NOT} {_DEGREE}?(?:find|think|consider|see|get|believe|convinced|sure) {_GAP}{{0,7}}"
    rf"(?:{_NOVEL}|{_NOVELTY})\b",
    rf"(?:{_NOT} {_GAP}{{1,4}}|\b(?:no|few) {_DEGREE}?)(?<!the )(?:new|novel) (?:\w+ )?"
    r"(?:insight|idea|technique|contribution)",
    rf"\b(?:less|marginally) {_NOVEL}\b|\bunoriginal|\breinvent|\brediscover",
    # Its novelty is slight.
    rf"\b(?:{_SLIGHT}|lacks?|lacked|little|no|limits?|weakens?|reduces?|diminish(?:es)?|"
    rf"undermin\w+|concerns?|concerned|doubts?) {_GAP}{{0,4}}{_NOVELTY}",
    rf"\b{_NOVELTY}:? {_GAP}{{0,9}}{_SLIGHT}\b",
    rf"\b{_SLIGHT} (?:technical |methodological |conceptual )?contribution\b",
    rf"\bcontributions? {_GAP}{{0,5}}(?:is|are|seems?|appears?|feels?) {_DEGREE}{{0,3}}"
    rf"(?:somewhat |rather )?{_SLIGHT}\b",
    r"(?<![\w-])(?<!than )(?<!not )incremental(?=[.,;:)]|$| (?:and|in|on|to|over|rather|compared|"
    r"given|as|since|contribution|novelty|extension|improvement|work|advance|nature)s?\b)",
    # It has been done.
    rf"\balready {_GAP}{{0,2}}{_DONE}\b(?! in (?:Table|Fig|Sec|App|the (?:paper|appendix)))",
    r"\balready (?:exists?|does|do|did|appears? in|proposes?|introduces?)\b",
    rf"\b(?:has|have|was|were) (?:all |also |long )?(?:been )?(?:\w+ly |well[ -])?{_DONE} "
    rf"{_GAP}{{0,4}}(?:before\b|previously|extensively|many times|{_EARLIER} |the literature)",
    rf"\b(?:has|have) (?:been )?(?:previously|widely|extensively) (?:been )?{_DONE}",
    rf"\b(?:has|have|was|were) (?:been |first |also )*(?:proposed|done|explored) (?:in|by) "
    rf"(?=[^.]{{0,30}}{_A_WORK})",
    r"\b(?:very|highly|quite|too|extremely|closely|essentially|conceptually|almost|nearly|"
    r"largely) (?:similar to|the same as|identical to|resembles?|mirrors?) "
    rf"(?=[^.]{{0,80}}(?:{_A_WORK}|work|paper|method|approach|(?-i:[A-Z]\w*[A-Z])))",
    rf"\b(?:is|are|seems?) (?:similar to|the same as|identical to) (?=[^.]{{0,40}}{_A_WORK})",
    r"\b(?:is|are) anticipated|\boverlaps? (?:\w+ly )?with (?:prior|previous|earlier|existing|“)",
    # It only puts known things together.
    r"\b(?:combinations?|extension|application|adaptation|composition|combines?|combining|"
    rf"variant) (?:of )?{_GAP}{{0,2}}{_EARLIER} ",
    r"\b(?:straightforward|trivial|minor|mere|simple) (?:extension|combination|adaptation)",
)
_AGAINST = re.compile("|".join(_OBJECTIONS), re.IGNORECASE)
_FOR = re.compile(
    r"\b(?:novel|innovative|groundbreaking)\b"
    rf"|\b(?:is|are|seems?|appears?|and) {_DEGREE}{{0,2}}(?:new|original)\b"
    r"|\b(?:original|new|fresh) (?:idea|contribution|insight|perspective)"
    r"|\b(?:is|be|are) (?:\w+ )?the first (?:\w+ ){0,3}(?:to|that|work|paper|study)\b"
    rf"|(?:\bnot|n['’]t|\bnever) (?:yet |previously )?(?:seen|been (?:\w+ly )?{_DONE})"
    rf"|\b(?:high|strong|clear|significant|good|sufficient) {_NOVELTY}|\bno close match",
    re.IGNORECASE,
)
# "Novel view synthesis" and "the original model" say nothing about the paper under review.
_TERM_OF_ART = re.compile(
    r"\bnovel[ -](?:views?|class(?:es)?|categor\w+|objects?|scenes?|environments?|poses?|"
    r"viewpoints?|molecules?|concepts|situations|inputs)\b|\bnovelty[ -](?:detection|search|bonus)"
    r"|\b(?:the|their|its|my) original\b|\bno concerns?\b|(?<=[“\"])A Novel\b",
    re.IGNORECASE,
)
_QUOTATION = re.compile(r"(?<=“)[^“”]{40,}(?=”)")
_EMPHASIS = re.compile(r"[*_#`]+")


def own_words(sentence: str) -> str:
    """Without Markdown, long quotations and terms of art."""
    return _TERM_OF_ART.sub("it", _QUOTATION.sub("…", _EMPHASIS.sub("", sentence)))


@lru_cache(maxsize=64)
def tone_of(sentence: str) -> Tone:
    """A sentence that both credits and objects is an objection. A question credits nothing."""
    words = own_words(sentence)
    if _AGAINST.search(words):
        return "against"
    return "for" if _FOR.search(words) and not words.rstrip().endswith("?") else "neutral"
