"""What the special cards of themed decks usually do, in plain words, for the card editor to offer."""

from typing import NamedTuple

from kibitz.i18n import _
from kibitz.rules.steps import Do, Step


class CommonEffect(NamedTuple):
    title: str
    steps: tuple[Step, ...]
    """A text in them is only an example, for the players to replace."""


def common_effects(draw_faces: tuple[str, ...]) -> list[CommonEffect]:
    """The effects that themed decks often have.

    `draw_faces` are the deck's draw cards, which a special card might answer.
    """
    effects = {
        _("Everyone else draws"): [Step(Do.DRAW, "others")],
        _("Pick someone to draw"): [Step(Do.DRAW, "chosen", 3)],
        _("The next player draws and is skipped"): [Step(Do.PENALTY, count=3)],
        _("Stop a draw card"): [Step(Do.BLOCK, faces=draw_faces)],
        _("Send a draw card back"): [Step(Do.REFLECT, faces=draw_faces)],
        _("Swap hands"): [Step(Do.SWAP_HANDS)],
        _("Everyone passes their hand on"): [Step(Do.PASS_HANDS)],
        _("Shuffle all the hands"): [Step(Do.SHUFFLE_HANDS)],
        _("Take another turn"): [Step(Do.PLAY_AGAIN)],
        _("Put down a whole colour"): [Step(Do.DISCARD_COLOUR)],
        _("Put down every card with a certain picture"): [Step(Do.DISCARD_ANY)],
        _("Give cards away"): [Step(Do.GIVE, "chosen", 2)],
        _("Draw until the colour comes"): [Step(Do.PENALTY_UNTIL_COLOUR)],
        _("Draw until a certain card comes"): [Step(Do.DRAW_UNTIL, "chosen", text=_("a card with a lion"))],
        _("Do a dare, or draw"): [Step(Do.DARE, count=3, text=_("Sing a song"))],
        _("Bad luck for whoever draws it"): [Step(Do.DRAW_WHEN_DRAWN, count=3)],
        _("Grab the last card played"): [Step(Do.ANY_TIME), Step(Do.TAKE_TOP)],
        _("Something else, in our own words"): [Step(Do.SAY, text=_("Everyone shows their hand"))],
    }
    return [CommonEffect(title, tuple(steps)) for title, steps in effects.items()]
