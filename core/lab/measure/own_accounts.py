"""The authors' own accounts, in model-labelled submissions that no model was fitted to."""

from pathlib import Path

from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._accounts import positioned_submissions
from graphmind.core.lab.measure._grades import HELD_OUT
from graphmind.core.pipeline.related.positioning import find_positioning
from graphmind.core.works.similarity import with_similarity


def measure(data: Path) -> list[Figure]:
    shown, found, named, meant = [], [], [], 0
    for labelled in positioned_submissions(data, [HELD_OUT]):
        remarks = find_positioning(labelled.paper, with_similarity(labelled.paper, labelled.cited))
        for remark in remarks:
            accounts = labelled.accounts_in(remark.text)
            shown.append(bool(accounts))
            references = {id for account in accounts for id in account.references}
            named += [work.reference_id in references for work in remark.predecessors]
        quoted = [account for remark in remarks for account in labelled.accounts_in(remark.text)]
        found += [account in quoted for account in labelled.accounts]
        meant += sum(len(account.references) for account in labelled.accounts)
    shares = {
        "Remarks that are accounts": (sum(shown), len(shown)),
        "Accounts that are found": (sum(found), len(found)),
        "Predecessors that the authors mean": (sum(named), len(named)),
        "Meant works that are named": (sum(named), meant),
    }
    return [
        Figure(name=name, value=part / whole, note=f"{part} of {whole}")
        for name, (part, whole) in shares.items()
    ]
