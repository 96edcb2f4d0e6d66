"""A paper whose reference list has a right entry, wrong ones, and a book."""

TEXT = """\
# Pruning Experts on a Budget

## Abstract

Mixtures of experts are costly to serve. We propose Thrift, a method that prunes the experts whose \
removal changes the loss least. Thrift halves the cost with no loss of accuracy.

## 1 Introduction

Filters can be pruned by their effect on the loss [1]. Unlike prompting methods [2], we change the \
weights. We follow the analysis of delayed rewards [3] and of convex problems [4].

## References

[1] Ada Quill and Bo Renner. Pruning convolutional filters by their effect on the loss. In \
International Conference on Learning Representations, 2026.

[2] Ed Vale and Flo Yew. Quantum gravity prompting for llamas. arXiv preprint \
arXiv:1706.00001, 2017.

[3] Gus Marsh and Hui Tan. Delayed rewards for sleepy experts. In International Conference on \
Learning Representations, 2026.

[4] Ivy Holt. Convex Problems. Harbour University Press, 2004.
"""
OWNER = "Regret Bounds for Bandits with Hidden Arms"  # Of the second entry's arXiv id.
