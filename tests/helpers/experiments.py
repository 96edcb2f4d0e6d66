"""An invented paper whose experiments have a known answer."""

from functools import cache

from graphmind.core.reading import read_markdown

TEXT = """\
# Thimble: Smaller Caches for Long Contexts

## Abstract

Language models keep a cache that grows with the context. We propose Thimble, a method that keeps \
only the keys that later queries will need. Thimble outperforms strong baselines.

## 1 Introduction

Long contexts matter in many applications (Ash et al., 2021; Birch et al., 2022). Their cost lies \
in the cache. We introduce Thimble, which predicts the keys that will be needed.

## 2 Related Work

Cedar et al. (2023) propose to merge similar keys, but their method needs a second pass over the \
prompt. Unlike them, we need only one. SnapCut (Ox et al., 2024) drops the ignored tokens.

## 3 Method

Thimble scores each key with a small network, and keeps the highest.

## 4 Experiments

### 4.1 Setup

**Datasets.** We evaluate on LongTales (Fir et al., 2023), HotpotQA and GSM8K.

**Baselines.** We compare Thimble with three baselines: SnapCut (Ox et al., 2024), Heavy Key \
Eviction (HKE) (Elm et al., 2023) and StreamCut.

**Implementation.** We use Llama-2-7B (Gum et al., 2023) as the backbone, and train with the Adam \
optimizer (Holly et al., 2015). We report accuracy as the metric.

### 4.2 Main Results

Table 1 shows that Thimble outperforms SnapCut and HKE on LongTales, HotpotQA and GSM8K.

Table 1: Comparison with the baselines. We report accuracy.

| Method | LongTales | HotpotQA | GSM8K |
|---|---|---|---|
| SnapCut | 61.2 | 40.1 | 33.0 |
| HKE | 60.4 | 41.5 | 31.9 |
| StreamCut | 55.0 | 38.2 | 30.4 |
| Thimble (ours) | 64.9 | 43.0 | 35.2 |

## References

- Ann Ash, Bo Bay, and Cy Cole. A survey of long contexts. In ACL, 2021.
- Di Birch, Ed Eyre, and Flo Fay. Reading whole books with language models. In ACL, 2022.
- Gus Cedar, Hal Hay, and Ida Ives. Merging keys in attention. In ICML, 2023.
- Jo Elm, Kit Kerr, and Lu Lowe. Evicting keys by their weight. In NeurIPS, 2023.
- Mo Fir, Ned Nye, and Oz Orr. LongTales: A benchmark for long stories. In ACL, 2023.
- Pat Gum, Quin Quay, and Ray Roe. Llama 2: Open foundation models. arXiv, 2023.
- Sam Holly, Tam Tye, and Una Urr. Adam: A method for stochastic optimization. In ICLR, 2015.
- Vic Ox, Wes Wye, and Xan Yew. SnapCut: Dropping tokens that attention ignores. In ICLR, 2024.
"""


@cache
def cache_paper(appendix=""):
    return read_markdown(TEXT + appendix)
