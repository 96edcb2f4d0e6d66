"""What is left of a work in a library's files."""

import tantivy


def on_disk(library):
    return b"".join(path.read_bytes() for path in library.folder.rglob("*") if path.is_file())


def indexed_words(library, words=("quokka", "zyzzyva", "bandit")):
    """Those of the words that a text index holds, if only for a deleted document.

    Its files hold them compressed, so searching the bytes would not do.
    """
    found = set()
    for folder in library.folder.glob("index-*/*text"):
        searcher = tantivy.Index.open(str(folder)).searcher()
        assert len(list(folder.glob("*.term"))) == searcher.num_segments
        found |= {word for word in words if searcher.doc_freq("text", word)}
    return found
