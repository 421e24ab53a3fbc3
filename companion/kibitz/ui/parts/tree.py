"""Keeps widgets in step with parts. What has not changed keeps its widget, and so its touch and its place."""

from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.presenter.pages import parts
from kibitz.presenter.pages.parts import Part, fills
from kibitz.ui import theme
from kibitz.ui.kit.fields import Field
from kibitz.ui.kit.layout import Scroll, column, fill, hugging, row, scroll, share
from kibitz.ui.parts.leaves import Place, Shape, column_box, draw, fill_row, row_box

Box = parts.Column | parts.Row | parts.Split


class Node:
    """A part and its widget. `across` says which way a split here would run; None if it is in no other."""

    def __init__(self, part: Part, place: Place, across: bool | None = None) -> None:
        self.part, self._place, self._across = part, place, across
        self._children: list[Node] = []
        self._field: Field | None = None
        self.widget = self._box = self._make(part)
        if isinstance(part, parts.Column) and part.scrolls:
            self._box = self.widget.content
        self.update(part)

    def _make(self, part: Part) -> Any:
        place = self._place
        match part:
            case parts.Column(scrolls=True):
                return share(scroll(gap=part.gap), part.weight)
            case parts.Column():
                return column_box(part, place)
            case parts.Row():
                return row_box(place)
            case parts.Split():
                box = (row if self._runs_across else column)(gap=12)
                return box if fills(part) else hugging(box)
            case parts.Field():
                field = self._field = Field(
                    part.hint, part.text, part.longest, partial(place.press, part.enter, "")
                )
                field.entry.fbind("text", lambda _entry, text: place.press(part.id, text))
                field.entry.focus = part.focused
                return field.widget
        return draw(part, place)

    @property
    def _runs_across(self) -> bool:
        return self._place.shape is Shape.WIDE if self._across is None else self._across

    def suits(self, part: Part) -> bool:
        """Whether this node's widget can show that part."""
        old = self.part
        if isinstance(part, Box) and isinstance(old, Box):
            return replace(part, parts=()) == replace(old, parts=()) and fills(part) == fills(old)
        if isinstance(part, parts.Field | parts.CameraView):
            return type(part) is type(old)
        return part == old

    def update(self, part: Part) -> None:
        old, self.part = self.part, part
        if isinstance(part, Box):
            self._update_children(part)
        elif isinstance(part, parts.CameraView):
            self.widget.show(part)
        elif self._field and isinstance(part, parts.Field) and isinstance(old, parts.Field):
            self._field.longest = part.longest
            if part.cleared != old.cleared:
                self._field.entry.text = part.text

    def _update_children(self, part: Box) -> None:
        place, across, wanted = self._place, self._across, part.parts
        if isinstance(part, parts.Column):
            place = place.on(part.tint)
        elif isinstance(part, parts.Split):
            across = not self._runs_across
            if self._runs_across and theme.cramped:
                place = replace(place, room=place.room / len(wanted))
            wanted = wanted[:1] if self._across and place.shape is Shape.PHONE else wanted
        spare, self._children = self._children, []
        for one in wanted:
            if node := next((node for node in spare if node.suits(one)), None):
                spare.remove(node)
                node.update(one)
            self._children.append(node or Node(one, place, across))
        widgets = [node.widget for node in self._children]
        if widgets == self._box.children[::-1]:
            return
        if isinstance(part, parts.Row):
            fill_row(self._box, part, widgets)
            return
        fill(self._box, widgets)
        if isinstance(part, parts.Split):
            self._align(part)

    def _align(self, part: parts.Split) -> None:
        first = self._children[0].widget
        if self._runs_across and theme.cramped:  # neither side has any width to spare
            for node in self._children:
                node.widget.size_hint_x = node.widget.size_hint_x and 1
        if self._runs_across and not fills(part) and all(getattr(one, "width", 0) == 0 for one in part.parts):
            for node in self._children:
                node.widget.pos_hint = {"top": 1}
        elif self._across is False and isinstance(first, Scroll):  # a short list leaves the rest its room
            first.content.fbind("height", lambda _list, height: setattr(first, "size_hint_max_y", height + 2))


class Slot:
    """A box that shows one part, or none."""

    def __init__(self, box: Any, place: Place) -> None:
        self.box, self._place = box, place
        self._node: Node | None = None

    def show(self, part: Part | None) -> None:
        if part and self._node and self._node.suits(part):
            self._node.update(part)
        else:
            self._node = Node(part, self._place) if part else None
            fill(self.box, [self._node and self._node.widget])
