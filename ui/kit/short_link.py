"""A link as a person reads it."""

# Enough for a level or a day. Anything longer is a code that says nothing to a reader.
_LONGEST_QUERY = 20


def short_link(link: str) -> str:
    site, mark, query = link.partition("://")[2].partition("?")
    if len(query) > _LONGEST_QUERY:
        query = f"{query.partition('=')[0]}=…"
    return f"{site}{mark}{query}"
