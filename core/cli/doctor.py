"""`graphmind doctor`."""

import json

import click

from graphmind.core.workflows import doctor as workflow

_LABELS = {"ok": "ok", "warning": "warning", "failed": "FAILED"}


@click.command()
@click.argument(
    "services", metavar="[SERVICE]...", nargs=-1, type=click.Choice(list(workflow.SERVICES))
)
@click.option("--all", "everything", is_flag=True, help="Check every service.")
@click.option("--json", "as_json", is_flag=True, help="Print the checks as JSON.")
@click.pass_context
def doctor(ctx: click.Context, services: tuple[str, ...], everything: bool, as_json: bool) -> None:
    """Check the home folder, settings, workspace, embedding model and library.

    Nothing is contacted but each SERVICE that you name: llm, semantic-scholar, openalex, arxiv,
    openreview or github. It is asked a fixed question, and nothing about a paper.

    The exit status is 1 if a check fails. A warning is no failure.
    """
    checks = []
    for check in workflow.check(workflow.SERVICES if everything else services):
        checks.append(check)
        if not as_json and check.status in _LABELS:
            click.echo(f"{_LABELS[check.status]:<8} {check.name}: {check.detail}")
    is_well = all(check.status != "failed" for check in checks)
    if as_json:
        click.echo(json.dumps({"ok": is_well, "checks": list(map(dict, checks))}, indent=2))
    elif others := [check.id for check in checks if check.status == "not_checked"]:
        click.echo(f"\nNot contacted: {', '.join(others)}. Name one to check it, or pass --all.")
    ctx.exit(0 if is_well else 1)
