"""How to play: an edition's setup, rules and cards, the house rules, and what a camera cannot check."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import rule_in_words, rule_value, sentences
from kibitz.presenter.offers import GuideTopic, Offer
from kibitz.rules.house_rules import HOUSE_RULES, Rules
from kibitz.ui import theme
from kibitz.ui.kit.buttons import segments, tile
from kibitz.ui.kit.layout import hugging, row, scroll, sized, stack
from kibitz.ui.kit.paint import backed, card, icon
from kibitz.ui.kit.text import heading, paragraph
from kibitz.ui.pages import Sheet
from kibitz.ui.shell import Shell


def edition_tile(offer: Offer, choose: Any, chosen: bool = False) -> Any:
    cover = sized(card(offer.cover, 30), height=45)
    return tile(offer.title, offer.about, choose, cover, chosen, icon("next", 20, theme.MIST))


def house_topics(offer: Offer, rules: Rules) -> list[GuideTopic]:
    """Where this table departs from the printed rules."""
    topics = []
    for name, value in rules.differences(offer.usual).items():
        usual, text = offer.usual.value(name), _(HOUSE_RULES[name].description)
        if value is False:
            text = _("We don’t play this printed rule: “{rule}”").format(rule=text)
        elif HOUSE_RULES[name].kind == "number":
            text = sentences(text, _("The printed rules say {value}.").format(value=rule_value(usual)))
        topics.append(GuideTopic(_("House rules"), rule_in_words(name, value), text))
    return topics


class Guide(Sheet):
    """How to play.

    Given several editions, it first asks which. Given a table's `rules`, it opens on what they change.
    """

    def __init__(self, shell: Shell, offers: Sequence[Offer], rules: Rules | None = None) -> None:
        super().__init__(shell)
        self.offers, self.section = offers, ""
        self._house = house_topics(offers[0], rules) if rules else []

    def build(self) -> Any:
        if len(self.offers) > 1:
            tiles = [edition_tile(offer, partial(self._read, offer)) for offer in self.offers]
            return self.panel(_("How to play"), *tiles, width=640)
        topics = [*self._house, *self.offers[0].guide()]
        section = self.section or topics[0].section
        tabs = segments({topic.section: topic.section for topic in topics}, section, self._turn_to)
        passages = [_passage(topic) for topic in topics if topic.section == section]
        if self._house and section == _("Rules"):
            passages.insert(
                0, paragraph(_("These are the printed rules. Our house rules come first."), 16, theme.GOLD)
            )
        return self.panel(self.offers[0].title, tabs, scroll(*passages, gap=8), width=760, tall=True)

    def _read(self, offer: Offer) -> None:
        self.shell.open(Guide(self.shell, [offer]))

    def _turn_to(self, section: str) -> None:
        self.section = section
        self.rebuild(keep_place=False)


def _passage(topic: GuideTopic) -> Any:
    words = stack(heading(topic.title, 18), paragraph(topic.text, 16.5), gap=3)
    picture = sized(card(topic.card, 46), height=69) if topic.card else None
    return backed(hugging(row(picture, words, pad=(14, 11), gap=14)), theme.NIGHT, 14)
