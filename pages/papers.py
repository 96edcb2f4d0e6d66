"""The reviewer's papers, and the ways to add one."""

from graphmind.components.open_paper import editing, running
from graphmind.components.papers import adding, dating, paper_list
from graphmind.components.progress import redraw_on_change
from graphmind.components.settings.library import first_run_offers
from graphmind.components.widgets import page_title
from graphmind.core.support.text import count


def show() -> None:
    papers, jobs = paper_list.papers_and_jobs()
    page_title("Papers", f"{count(len(papers), 'paper')} in your workspace" if papers else "")

    main, panel = editing.main_and_panel()
    with main:
        adding.refused_files()
        if papers:
            dating.ask_for_dates(papers)
            running.assess_all_button(papers)
            paper_list.paper_list(papers)
        else:
            adding.welcome()
        if papers and not any(paper.example for paper in papers):
            adding.example_button(primary=False)
        redraw_on_change(jobs)
    with panel:
        adding.add_panel()
        first_run_offers()
    running.warm_up()
