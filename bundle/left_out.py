"""Ships under the name of each module that the page goes without.

Stock modules import those at the top, for work that a page never asks of them: asyncio imports
socket, for one. This lets such an import pass. Calling anything that it gave is an error.
"""

__all__ = ()


def __getattr__(name: str) -> object:
    if name.startswith("__"):
        raise AttributeError(name)
    if name.isupper():
        # A constant, which asyncio does sums with as it is imported.
        return 0

    # A class, as some of these names are inherited from.
    class LeftOut:
        def __init__(self, *_: object, **__: object) -> None:
            raise ModuleNotFoundError(f"{__name__}.{name} is left out by bundle/library.py")

    return LeftOut
