"""Fifty random steps of a reviewer with two tabs. The copied text always says what was decided."""

import os
import random
import re
from itertools import count

import pytest
from playwright.sync_api import expect

from graphmind.core.dossier.rulings import NOVELTY_NAMES
from graphmind.core.records.assessment import Finding, Passage
from graphmind.core.records.graph import Node
from graphmind.core.records.paper import Section
from graphmind.core.store.workspace import Workspace
from helpers.browser import copied, eventually
from helpers.records import small_graph, small_paper, store_assessed, stored

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_model")]

SEEDS = os.environ.get("GRAPHMIND_TEST_SEEDS", "3").split()  # As in "1 2 3", to try others.
STEPS = 50
KEY_MS = 40
CLAIMS = ["We prune by margin.", "We halt training early.", "We release a benchmark."]
WORKS = ["Forgetting events", "Dropping mislabelled points", "Learning with noise"]
SAYS = {"new": r"\bnew\b", "incremental": "incremental", "already_done": "already"}


def store_three_claims():
    """Claim N has one close passage, from work N."""
    paper = small_paper().but(sections=[Section(heading="Method", text=" ".join(CLAIMS))])
    claims = [
        Node(id=f"claim-{n}", type="claim", label=text, quote=paper.quote(text))
        for n, text in enumerate(CLAIMS, 1)
    ]
    graph = small_graph(paper)
    graph = graph.but(nodes=[*(node for node in graph.nodes if node.type != "claim"), *claims])
    dossier = stored(store_assessed(paper, graph))
    passages = [
        Passage(candidate=candidate, sentence="We drop bad examples.", verified=True)
        for candidate in dossier.found.candidates
    ]
    findings = [
        Finding(claim=claim, overlap="none", matches=[passage])
        for claim, passage in zip(claims, passages, strict=True)
    ]
    Workspace().record(dossier.id, dossier.assessment.but(findings=findings))
    return dossier.id


class Reviewer:
    """Acts in a browser, and keeps their own account of what they have decided."""

    def __init__(self, context, url, paper, seed):
        self.context, self.url, self.paper, self.random = context, url, paper, random.Random(seed)
        self.decided = [(None, "")] * len(CLAIMS)
        self.attached = [False] * len(CLAIMS)
        self.changed_in = {}  # The tab of the last change to each claim.
        self.notes = ""
        self.words = (f"w{number}x" for number in count())
        self.tabs = [self.open(), self.open()]
        self.tab = self.tabs[0]

    def open(self):
        tab = self.context.new_page()
        tab.goto(self.url)
        return tab

    def step(self):
        steps = {
            self.type_reason: 5,
            self.rule: 5,
            self.clear: 1,
            self.attach_or_remove: 4,
            self.type_notes: 1,
            self.switch_tab: 4,
            self.reload: 1,
            self.close: 1,
        }
        (step,) = self.random.choices(list(steps), list(steps.values()))
        claim = self.random.randrange(len(CLAIMS))
        print(f"tab {self.tabs.index(self.tab)}: {step.__name__} {claim}")
        step(claim)
        if self.random.random() < 0.4:
            self.check_copy()

    def type_reason(self, claim):
        typed = self.type_into(self.field(claim))
        self.decide(claim, lambda novelty, reason: (novelty, reason + typed))

    def rule(self, claim):
        novelty = self.random.choice(list(NOVELTY_NAMES))
        if self.shown(claim)[0] != novelty or self.shown(claim) == self.decided[claim]:
            button = self.field(claim).get_by_role("radio", name=NOVELTY_NAMES[novelty])
            self.random.choice([button.click, button.dblclick])()
            self.decide(claim, lambda _, reason: (novelty, reason))

    def clear(self, claim):
        if self.shown(claim)[0] and self.decided[claim][0]:
            self.field(claim).get_by_role("button", name="Clear").click()
            self.decide(claim, lambda _, reason: (None, reason))

    def type_notes(self, _):
        field = self.tab.locator(".gm-field", has=self.tab.get_by_label("Your notes"))
        self.notes += self.type_into(field)
        if field.get_by_role("textbox").input_value() != self.notes:
            field.get_by_role("button", name="Keep both").click()
            self.notes, wanted = field.get_by_role("textbox").input_value(), self.notes
            assert set(self.notes.split()) == set(wanted.split())

    def attach_or_remove(self, claim):
        card = self.tab.locator(f".st-key-finding-{claim + 1}")
        name = "Remove" if self.attached[claim] else "Use as evidence"
        expect(
            card.get_by_role("button", name=re.compile("Remove|Use as evidence"))
        ).to_be_visible()
        if not card.get_by_role("button", name=name).count():  # This tab has not seen the last one.
            self.tab.reload()
        card.get_by_role("button", name=name).click()
        self.attached[claim] = not self.attached[claim]
        expect(card.get_by_role("button", name=name)).to_have_count(0)

    def switch_tab(self, _):
        eventually(self.tab, self.is_stored)  # It takes a person longer than it takes the server.
        self.tab = self.tabs[self.tab is self.tabs[0]]
        self.tab.bring_to_front()

    def reload(self, claim):
        self.type_reason(claim)
        self.tab.reload()

    def close(self, claim):
        self.type_reason(claim)
        place = self.tabs.index(self.tab)
        self.tab.close()
        self.tab = self.tabs[place] = self.open()
        eventually(self.tab, self.is_stored)

    def field(self, claim):
        return self.tab.locator(f".st-key-ruling-claim-{claim + 1} .gm-field")

    def shown(self, claim):
        read = """field => [field.querySelector("[aria-checked=true]")?.value,
                            field.querySelector("textarea").value]"""
        return tuple(self.field(claim).evaluate(read))

    def type_into(self, field):
        field.get_by_role("textbox").click()
        self.tab.keyboard.press("Control+End")
        typed = f" {next(self.words)}"
        self.tab.keyboard.type(typed, delay=KEY_MS)
        assert field.get_by_role("textbox").input_value().endswith(typed)
        return typed

    def decide(self, claim, change):
        """Note a change. If it was made to an outdated decision, choose between the two."""
        field, mine, theirs = self.field(claim), self.shown(claim), self.decided[claim]
        self.decided[claim] = change(*theirs)
        last_tab, self.changed_in[claim] = self.changed_in.get(claim), self.tab
        if last_tab is self.tab:  # No waiting, so that the next step meets an unfinished save.
            assert mine == self.decided[claim]
            return
        expect(field).to_have_attribute("aria-busy", "false")
        if not field.locator(".gm-conflict").count():
            assert mine in (self.decided[claim], theirs)
            self.decided[claim] = mine
            return
        both = f"{NOVELTY_NAMES.get(theirs[0], 'No ruling')}{theirs[1] or 'No text'}"
        expect(field.locator(".gm-conflict blockquote")).to_have_text(both)
        assert self.shown(claim) == mine
        name, kept = self.random.choice([("Keep the one above", mine), ("Use this one", theirs)])
        print(f"  conflict: {name}")
        field.get_by_role("button", name=name).click()
        self.decided[claim] = kept

    def is_stored(self):
        dossier = stored(self.paper)
        rulings = [(ruling.novelty, ruling.note) for ruling in dossier.rulings.claims]
        return (rulings, dossier.choices.notes) == (self.decided, self.notes)

    def check_copy(self):
        if not any(novelty for novelty, _ in self.decided):
            return
        text = copied(self.tab)
        paragraphs = text.split("\n\n")
        for claim, (novelty, reason) in enumerate(self.decided):
            about = [p for p in paragraphs if CLAIMS[claim].rstrip(".") in p]
            assert len(about) == bool(novelty), text
            assert (WORKS[claim] in text) == bool(novelty and self.attached[claim]), text
            for paragraph in about:
                assert [n for n, says in SAYS.items() if re.search(says, paragraph)] == [novelty]
                assert re.findall(r"w\d+x", paragraph) == reason.split(), text
                assert (WORKS[claim] in paragraph) == self.attached[claim], text
        on_screen = self.tab.get_by_label("Novelty section").inner_text()
        assert re.findall(r"w\d+x", on_screen) == re.findall(r"w\d+x", text)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_copied_text_agrees_with_what_was_decided(dashboard, context, seed):
    paper = store_three_claims()
    reviewer = Reviewer(context, f"{dashboard.url}/assessment?paper={paper}", paper, seed)
    for _ in range(STEPS):
        reviewer.step()
    reviewer.check_copy()
    eventually(reviewer.tab, reviewer.is_stored)
    assert stored(paper).choices.rulings.draft is None
