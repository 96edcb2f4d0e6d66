"""Replies of the arXiv API."""

from xml.sax.saxutils import escape


def feed(*papers):
    """An Atom feed of (id, title) pairs."""
    entries = "".join(
        f"<entry><id>http://arxiv.org/abs/{arxiv_id}v1</id><title>{escape(title)}</title>"
        "<summary>The abstract on arXiv.</summary><published>2021-01-04T10:00:00Z</published>"
        "<updated>2021-03-01T10:00:00Z</updated><author><name>Anonymous</name></author></entry>"
        for arxiv_id, title in papers
    )
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'


def error_feed(reason):
    """An error comes as an entry, which a careless client takes for a paper called "Error"."""
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>https://arxiv.org/api/errors</id>'
        f"<title>Error</title><summary>{reason}</summary></entry></feed>"
    )
