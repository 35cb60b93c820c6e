"""Undo and redo."""

from wayout.web.document import Document

_MOST_STEPS, _MOST_BYTES = 500, 400_000_000


class History:
    """The documents before the current one, and those that were undone."""

    def __init__(self, first: Document) -> None:
        self.now = first
        self.past: list[Document] = []
        self.future: list[Document] = []
        self.gesture: str | None = None  # the drag that made the current document

    def add(self, document: Document, gesture: str | None = None) -> None:
        """Go on to a document. All that one gesture does is undone together."""
        if document is self.now:
            return
        if gesture is None or gesture != self.gesture:
            kept = max(1, min(_MOST_STEPS, _MOST_BYTES // (self.now.weight + 1)))
            self.past = [*self.past, self.now][-kept:]
        self.now, self.future, self.gesture = document, [], gesture

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: list[Document], target: list[Document]) -> None:
        if source:
            target.append(self.now)
            self.now, self.gesture = source.pop(), None
