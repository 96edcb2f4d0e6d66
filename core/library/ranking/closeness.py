"""Features that say how close each shortlisted work is to the paper."""

import numpy as np

from graphmind.core.library.ranking.pool import Column, Columns, Pool, by_term, places
from graphmind.core.models.topics import topic_model, unit


def closeness(pool: Pool) -> Columns:
    return _by_topic(pool) | _beyond_subject(pool) | _by_words(pool) | _by_related_words(pool)


def _by_topic(pool: Pool) -> Columns:
    """Cosine similarities between the topic vectors of the paper's parts and each work's."""
    model, found = topic_model(), pool.found
    words = found.abstract[~model.is_phrase(found.abstract)]
    # An abstract's thirds are roughly its problem, its method and its results.
    title, *thirds = model.embed([found.title, *np.array_split(words, 3)])
    titles = pool.titles.vectors()
    topic, feedback = pool.vectors @ found.vector, pool.vectors @ found.feedback
    return {
        "topic": topic,
        "topic_rank": _log_rank(topic),
        "topic_lead": topic - topic[:20].mean(),
        "feedback": feedback,
        "feedback_rank": _log_rank(feedback),
        "title_to_work": pool.vectors @ title,
        "title_to_title": titles @ title,
        "paper_to_title": titles @ found.vector,
        "feedback_to_title": titles @ found.feedback,
        **{f"third_{number}": pool.vectors @ third for number, third in enumerate(thirds, 1)},
    }


def _beyond_subject(pool: Pool) -> Columns:
    """Similarity once the nearest works' common subject is projected out, leaving the method."""
    found, texts = pool.found, pool.texts
    columns = {}
    for size in (30, 150):
        subject = unit(pool.vectors[:size].sum(axis=0))
        ours = unit(found.vector - (found.vector @ subject) * subject)
        on_subject = pool.vectors @ subject
        columns[f"subject_{size}"] = on_subject
        columns[f"beyond_{size}"] = pool.vectors @ ours / np.sqrt((1 - on_subject**2).clip(1e-3))
    # A word weighs more where it is rare among these works, and where it is about their subject.
    model, paper = topic_model(), np.concatenate([found.title, found.title, found.abstract])
    rarity = np.log((pool.size + 1) / by_term(texts.term)[texts.term])
    terms, counts = np.unique(paper, return_counts=True)
    on_topic = (model.term_vectors(terms) @ found.vector).clip(0)
    shared = by_term(terms, np.sqrt(counts) * on_topic / (on_topic.sum() + 1e-6))[texts.term]
    return columns | {
        "telling_words": texts.sum(shared),
        "telling_rare_words": texts.sum(shared * rarity),
        "telling_rare_words_stressed": texts.sum(shared * rarity * texts.tf_idf),
        "telling_rare_word": texts.max(shared * rarity),
    }


def _by_words(pool: Pool) -> Columns:
    """Overlap of exact terms: BM25, TF-IDF, shared phrases, and title words."""
    model, found, texts, titles = topic_model(), pool.found, pool.texts, pool.titles
    paper = np.concatenate([found.title, found.title, found.abstract])
    counts, in_title = by_term(paper), by_term(found.title)
    length = np.linalg.norm(model.rarity[paper])
    shared = np.sqrt(counts[texts.term]) * texts.rarity * texts.tf_idf / length
    nearest = texts.tf_idf * pool.weight[texts.work] ** 3
    with_neighbours = (by_term(texts.term, nearest)[texts.term] - nearest) * texts.tf_idf
    title_rarity = model.rarity[np.unique(found.title)].sum() + 1
    name = pool.facts["name"]
    return {
        "bm25": found.bm25,
        "bm25_rank": np.where(found.bm25 > 0, _log_rank(found.bm25), 6),
        "tf_idf": texts.sum(shared),
        "tf_idf_rank": _log_rank(texts.sum(shared)),
        "phrases": texts.sum(shared * model.is_phrase(texts.term)),
        "best_term": texts.max(shared),
        "rarest_shared": texts.max(texts.rarity * (shared > 0)),
        "expanded": np.sqrt(texts.sum(with_neighbours).clip(0)),
        "title_in_paper": titles.sum(titles.tf_idf**2 * (counts[titles.term] > 0)),
        "title_in_title": titles.sum(titles.tf_idf**2 * (in_title[titles.term] > 0)),
        "paper_title_in_work": texts.sum(texts.rarity * (in_title[texts.term] > 0)) / title_rarity,
        "name_in_paper": (name >= 0) * (counts[name] > 0) * model.rarity[name],
    }


def _by_related_words(pool: Pool) -> Columns:
    """Similarity of each word in a work's title to its nearest in the paper, and the reverse."""
    model, found, titles = topic_model(), pool.found, pool.titles
    ours = np.unique(np.concatenate([found.title, found.abstract]))
    distinct, each = np.unique(titles.term, return_inverse=True)
    our_vectors, their_vectors = model.term_vectors(ours), model.term_vectors(distinct)
    lengths = np.linalg.norm(their_vectors, axis=1).clip(1e-9)
    alike = their_vectors @ unit(our_vectors).T / lengths[:, None]
    nearest, on_topic = alike.max(axis=1)[each], (their_vectors @ found.vector / lengths)[each]
    share = lengths[each]
    share = share / titles.sum(share)[titles.work]
    in_title = np.isin(ours, found.title)
    our_share = np.linalg.norm(our_vectors[in_title], axis=1)
    return {
        "title_matched": titles.sum(share * nearest),
        "title_unmatched": titles.sum(share * (nearest < 0.3)),
        "title_on_topic": titles.sum(share * on_topic),
        "title_off_topic": titles.sum(share * (on_topic < 0.1)),
        "paper_title_matched": titles.max(alike[:, in_title][each]) @ (our_share / our_share.sum()),
    }


def _log_rank(scores: Column) -> Column:
    return np.log1p(places(scores))
