"""What every game's table has: the bar along the top, the menu, the pause and the piles' preview."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from kibitz.rules.events import End, Event, Rule
from kibitz.rules.notation import format_event
from kibitz.scanning.preview import around
from kibitz.session.corrections import add
from kibitz.session.game import Move
from kibitz.session.session import Snapshot
from kibitz.storage.records import Mode, Tone
from kibitz.ui import theme
from kibitz.ui.games import Offer
from kibitz.ui.kit.buttons import Action, Button, Tap, icon_button, primary, segments, tile
from kibitz.ui.kit.layout import centred, column, grid, row, sized, stack
from kibitz.ui.kit.pages import Choices, Message, Page, Sheet, nothing
from kibitz.ui.kit.paint import backed, bird, icon
from kibitz.ui.kit.text import Text, heading, paragraph
from kibitz.ui.kit.video import Live
from kibitz.ui.screens.aiming import Aiming, MarkPiles
from kibitz.ui.screens.guide import Guide
from kibitz.ui.screens.history import Export
from kibitz.ui.screens.house_rules import HouseRules
from kibitz.ui.screens.referee import Referee
from kibitz.ui.screens.setup import MODES
from kibitz.ui.shell import Shell, sentence
from kibitz.ui.teaching.decks import open_taught_cards
from kibitz.ui.teaching.pictures import title_of
from kibitz_vision.observations import CameraState

if TYPE_CHECKING:
    from kibitz_vision.pixels import Image

MenuItem = tuple[str, str, Action]
"""A title, an icon, and what it does."""

TROUBLES = {
    CameraState.COVERED: "Camera covered",
    CameraState.FROZEN: "Camera frozen",
    CameraState.LOST: "Camera lost",
    CameraState.FAILED: "Camera stopped",
    CameraState.ENDED: "Film ended",
}


def trouble(snapshot: Snapshot[Any]) -> str:
    """What keeps the camera from following the game; empty if nothing does."""
    return TROUBLES.get(snapshot.camera.state, "") if snapshot.camera else ""


def camera_state(snapshot: Snapshot[Any]) -> tuple[str, str, theme.Rgba]:
    if snapshot.settings.mode is not Mode.CAMERA:
        return MODES[snapshot.settings.mode], "no-camera", theme.MIST
    if problem := trouble(snapshot):
        return problem, "no-camera", theme.ALERT if snapshot.kept else theme.MIST
    if snapshot.camera is None:
        return "Starting…", "camera", theme.GOLD
    return ("Watching", "eye", theme.GOOD) if snapshot.watching else ("Resting", "camera", theme.MIST)


class TablePage(Page):
    """A game gives it a `body`, keeps that up to date in `update`, and says what it is in `offer`.

    Only what has changed should be rebuilt, or a card seen at the wrong moment would swallow a tap.
    """

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.snapshot: Snapshot[Any] = shell.snapshot

    def offer(self) -> Offer:
        raise NotImplementedError

    def title(self) -> str:
        raise NotImplementedError

    def body(self) -> Any:
        raise NotImplementedError

    def update(self, fresh: Sequence[Move[Any]]) -> None:
        """Shows `self.snapshot`. `fresh` are the moves that have only just happened."""
        raise NotImplementedError

    def menu_items(self) -> list[MenuItem]:
        return []

    def camera_tiles(self) -> list[Any]:
        """The game's own choices about the camera."""
        shell, why = self.shell, "If Kibitz is watching the wrong spot."
        mark = tile("Mark the piles", why, lambda: shell.open(MarkPiles(shell)), "cards")
        return [mark] if self.snapshot.watching else []

    def teach(self) -> None:
        open_taught_cards(self.shell, self.snapshot.state.edition, self.snapshot.settings.camera)

    def tell(self, *events: Event) -> None:
        """Adds to the log, as one step to undo."""
        self.shell.edit(*(add(format_event(event)) for event in events))

    def opened(self) -> None:
        self.shell.platform.keep_awake(True)

    def closed(self) -> None:
        self.shell.platform.keep_awake(False)
        self.shell.platform.hush()

    def back(self) -> bool:
        self.shell.open(Menu(self))
        return True

    def build(self) -> Any:
        shell = self.shell
        self._title = Text("", 19, bold=True, lines=2)
        self._eye, self._status = icon("camera", 20), Text("", 15, bold=True, lines=2)
        chip = Tap(
            "Camera",
            lambda: shell.open(CameraSheet(self)),
            self._eye,
            self._status,
            colour=theme.PANEL,
            radius=24,
            pad=(14, 3),
            gap=8,
        )
        self._undo, self._redo = icon_button("Undo", "undo", None), icon_button("Redo", "redo", None)
        self._sound = icon_button("Sound", "mute" if shell.voice.muted else "sound", self._toggle_sound)
        bar = row(
            icon_button("Menu", "menu", self.back),
            self._title,
            sized(chip, 150 if shell.wide else 134, 48),
            self._undo,
            self._redo,
            self._sound,
            icon_button("Pause", "pause", lambda: shell.open(Pause(shell))),
            height=48,
            gap=8,
        )
        page = column(bar, self.body(), pad=(12, 10), gap=10)
        self._show_bar()
        self.update([])
        return page

    def _toggle_sound(self) -> None:
        self.shell.toggle_sound()
        self._sound.children[0].name = "mute" if self.shell.voice.muted else "sound"

    def show(self, snapshot: Snapshot[Any]) -> None:
        before, self.snapshot = self.snapshot, snapshot
        if trouble(snapshot) and not trouble(before) and snapshot.kept:
            self.shell.toast(f"{trouble(snapshot)}. Tap the cards in until it’s back.")
            self.shell.voice.chime("oops")
        if snapshot.question and not before.question and snapshot.settings.tone is not Tone.SILENT:
            self.shell.voice.chime("ask")
        if learnt := snapshot.learnt:
            self.shell.toast(f"Learnt: {title_of(snapshot.state.edition, learnt)}. Undo unlearns it.")
        self._show_bar()
        self.update(snapshot.news_since(before))

    def _show_bar(self) -> None:
        shell, snapshot = self.shell, self.snapshot
        self._title.text = self.title() if shell.wide else self.title().replace(" · ", "\n")
        self._status.text, self._eye.name, colour = camera_state(snapshot)
        self._status.colour = self._eye.colour = colour
        self._undo.set_action((lambda: shell.when(shell.session.undo())) if snapshot.can_undo else None)
        self._redo.set_action((lambda: shell.when(shell.session.redo())) if snapshot.can_redo else None)

    def film(self) -> Any:
        """The demo's whole picture, in which nobody's cards are secret."""
        camera = self.shell.session.camera
        return Live(lambda: camera.picture)

    def piles_preview(self) -> Any:
        """The two piles and nothing else, so that nobody's hand is ever on the screen."""
        camera = self.shell.session.camera

        def pile(name: str, title: str) -> Any:
            note = Text("", 14, theme.MIST, align="centre", lines=3)

            def latest() -> "Image | None":
                picture, place = camera.picture, getattr(camera.piles, name)
                shown = picture is not None and place is not None and camera.watching
                note.text = "" if shown else f"No {title} in view yet"
                return around(picture, place) if picture is not None and shown else None

            frame = backed(centred(row(note, pad=10)), theme.NIGHT, 12)
            frame.add_widget(Live(latest))
            return frame

        return row(pile("draw", "draw pile"), pile("discard", "discard pile"), gap=8)


class Menu(Sheet):
    def __init__(self, table: TablePage) -> None:
        super().__init__(table.shell)
        self.table = table

    def build(self) -> Any:
        shell, table = self.shell, self.table
        snapshot = table.snapshot
        items = [
            *table.menu_items(),
            ("House rules", "sliders", self._house_rules),
            ("Referee", "flag", lambda: shell.open(Referee(shell, snapshot.settings, self._set))),
            (
                "How to play",
                "book",
                lambda: shell.open(Guide(shell, [table.offer()], table.snapshot.state.rules)),
            ),
        ]
        if snapshot.kept and snapshot.settings.mode is Mode.CAMERA:
            items.append(("Taught cards", "camera", table.teach))
        if snapshot.kept:
            items.append(("Export", "export", lambda: shell.open(Export(shell, snapshot.id))))
        if not snapshot.outcome.finished:
            items.append(("End the game", "trophy", self._ask_to_end))
        tiles = [tile(title, "", self.leaving(action), symbol) for title, symbol, action in items]
        leave = Button("Save and go home" if snapshot.kept else "Go home", shell.go_home, "home", height=56)
        return self.panel("Menu", grid(tiles, 2, 56), foot=leave, width=620)

    def _set(self, settings: Any) -> None:
        self.shell.when(self.shell.session.change_settings(settings))

    def _house_rules(self) -> None:
        table = self.table
        catalogue = table.offer().house_rules
        self.shell.open(
            HouseRules(
                self.shell,
                catalogue,
                lambda: table.snapshot.state.rules,
                lambda *rule: table.tell(Rule(*rule)),
            )
        )

    def _ask_to_end(self) -> None:
        choices: Choices = [("Keep playing", nothing), ("End it", partial(self.table.tell, End()))]
        self.shell.open(
            Message(self.shell, "End the game now?", "Whoever leads wins. You can undo this.", choices)
        )


class Pause(Sheet):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        backed(self, theme.NIGHT, 0)

    def opened(self) -> None:
        self.shell.session.pause(True)
        self.shell.platform.keep_awake(False)
        self.shell.platform.hush()

    def closed(self) -> None:
        self.shell.session.pause(False)
        self.shell.platform.keep_awake(True)

    def build(self) -> Any:
        words = stack(
            sized(bird("asleep"), height=190),
            heading("Paused", 44, align="centre"),
            paragraph(
                "The game is saved, and I’m not watching.\nLeave the cards where they are.",
                19,
                align="centre",
            ),
            sized(primary("Carry on", self.close, "play", 64), 280),
            gap=18,
        )
        return sized(words, 520)


class CameraSheet(Sheet):
    """Switches between the camera, taps and scores only, in the middle of a game."""

    def __init__(self, table: TablePage) -> None:
        super().__init__(table.shell)
        self.table = table
        self._shown = self._showing()

    def _showing(self) -> object:
        return self.table.snapshot.settings, camera_state(self.table.snapshot)

    def show(self, snapshot: Snapshot[Any]) -> None:
        if self._showing() != self._shown:
            self.change(_shown=self._showing())

    def build(self) -> Any:
        snapshot = self.table.snapshot
        settings = snapshot.settings
        why = sentence(snapshot.camera.reason) if snapshot.camera and snapshot.camera.reason else ""
        return self.panel(
            "Following the game",
            segments({mode: MODES[mode] for mode in self.table.offer().modes}, settings.mode, self._set_mode),
            paragraph(f"{trouble(snapshot)}. {why}", 17, theme.ALERT) if trouble(snapshot) else None,
            tile("Set up the camera", "This shows its whole picture: hide your cards.", self._aim, "camera"),
            *self.table.camera_tiles(),
            foot=primary("Done", self.close),
        )

    def _set_mode(self, mode: Mode) -> None:
        if mode is Mode.CAMERA and not self.table.snapshot.settings.camera:
            self._aim(mode=mode)
        else:
            self.shell.change_settings(mode=mode)

    def _aim(self, **also: Mode) -> None:
        def chosen(source: str) -> None:
            self.shell.change_settings(camera=source, **also)

        self.shell.open(Aiming(self.shell, self.table.snapshot.settings.camera, chosen))
