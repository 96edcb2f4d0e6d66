"""Each claim to rule on, then what to read first, beside the review that results."""

import streamlit as st

from graphmind.components.assessment import runs, verdict
from graphmind.components.assessment.claim_cards import claims_section
from graphmind.components.assessment.own_view import own_view
from graphmind.components.assessment.questions import questions_section
from graphmind.components.assessment.read_first import first_list, read_first_section
from graphmind.components.open_paper import editing, running
from graphmind.components.open_paper.header import not_ready, paper_with_header
from graphmind.components.related.references import references_link
from graphmind.components.settings.library_download import update_offer


def show() -> None:
    if (dossier := paper_with_header(offer_run=False)) is None:
        return
    history = list(dossier.assessments)

    main, panel = editing.main_and_panel()
    with panel:
        own_view(dossier)
    with main:
        with editing.toolbar():
            engine = running.choose_engine(dossier)
            if history:
                running.assess_button(dossier, engine)
            st.space("stretch")
            index = runs.choose_run(history)
        running.explain_obstacle(dossier, engine)
        if not history:
            not_ready(dossier, "assessment", engine)
            first_list(dossier)
            return
        run = history[index]
        runs.cautions(dossier, index)
        update_offer(dossier)
        claims_section(dossier, run)
        read_first_section(dossier, run)
        if run is dossier.assessment:
            questions_section(dossier)
            references_link(dossier)
        verdict.coverage_section(dossier, run)
        verdict.verdict_section(dossier, run)
        verdict.rationale_section(run)
        if index > 0:
            runs.before_and_after(history[index - 1], run)
        verdict.provenance_line(run)
