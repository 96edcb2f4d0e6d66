"""The two models of the authors' own accounts, fitted on model-labelled submissions."""

from pathlib import Path

from sklearn.linear_model import LogisticRegression

from graphmind.core.lab.measure._accounts import positioned_submissions
from graphmind.core.lab.measure._experiments import SOURCES
from graphmind.core.lab.training._linear import logistic, to_linear, vectorise
from graphmind.core.pipeline.related.positioning import RELATIONS
from graphmind.core.pipeline.related.remarks import find_remarks, mention_features, remark_features

_CLASS_WEIGHTS = {RELATIONS.index("closest"): 3}  # The rarest, and what a reviewer needs most.


def train(data: Path, out: Path) -> None:
    remarks, relations, mentions, meant = [], [], [], []
    for labelled in positioned_submissions(data, SOURCES):
        for remark in find_remarks(labelled.paper, labelled.cited):
            account = next(iter(labelled.accounts_in(remark.text)), None)
            remarks.append(remark_features(remark))
            relations.append(RELATIONS.index(account.relation) if account else len(RELATIONS))
            if account:
                mentions += mention_features(remark, account.relation, labelled.paper)
                meant += [m.candidate.reference_id in account.references for m in remark.mentions]
    matrix, names = vectorise(remarks, min_count=3)
    model = LogisticRegression(C=2, max_iter=300, class_weight=_CLASS_WEIGHTS)
    to_linear(model.fit(matrix, relations), names, keep=12_000).save(out / "remark_relations.npz")
    matrix, names = vectorise(mentions, min_count=4)
    to_linear(logistic(1).fit(matrix, meant), names, keep=8000).save(out / "remark_mentions.npz")
