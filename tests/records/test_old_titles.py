import json

from graphmind.core.dossier.dossier import Dossier
from helpers.records import store_assessed, stored


def test_a_stance_stored_under_a_title_with_latex_still_holds():
    old = json.loads(stored(store_assessed()).model_dump_json())
    old["found"]["candidates"][0]["work"]["title"] = r"On \emph{Forgetting}"
    old["choices"]["neighbour_edits"]["now"] |= {
        "added": [{"id": "mine", "title": r"\textsc{Sift}"}],
        "stances": {"onemphforgetting": "contrasting", "textscsift": "supporting"},
    }
    neighbours = Dossier.model_validate_json(json.dumps(old)).neighbourhood.neighbours
    stances = {neighbour.work.title: neighbour.stance for neighbour in neighbours}
    assert (stances["On Forgetting"], stances["Sift"]) == ("contrasting", "supporting")
