"""How one part tells the others that something happened, without knowing them."""

import sys
from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Signal(Generic[P]):
    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def connect(self, listener: Callable[P, object]) -> Callable[[], None]:
        """Start listening. Returns the function that stops it."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def emit(self, *args: P.args, **kwargs: P.kwargs) -> None:
        """A listener that fails is reported, and stops neither the others nor the sender."""
        for listener in tuple(self._listeners):
            # An earlier listener may have closed the view that this one belongs to.
            if listener not in self._listeners:
                continue
            try:
                listener(*args, **kwargs)
            except Exception as error:
                sys.excepthook(type(error), error, error.__traceback__)
