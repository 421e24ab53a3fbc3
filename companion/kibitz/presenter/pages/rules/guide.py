"""How to play: an edition's setup, rules and cards, the house rules, and what a camera cannot check."""

from collections.abc import Sequence
from functools import partial

from kibitz.i18n import _
from kibitz.presenter.format import rule_in_words, rule_value, sentences
from kibitz.presenter.offers import GuideTopic, Offer
from kibitz.presenter.pages.kit import (
    card,
    column,
    heading,
    icon,
    note,
    paragraph,
    row,
    scroll,
    sheet,
    tabs,
    tile,
)
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import Action, Column, PageView, Part, Tile
from kibitz.rules.house_rules import HOUSE_RULES, Rules


def edition_tile(offer: Offer, choose: Action, chosen: bool = False) -> Tile:
    more = icon("next", "mist", 20)
    return tile(offer.title, offer.about, choose, card(offer.cover), chosen, more, f"edition {offer.name}")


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


class Guide(Page):
    """How to play.

    Given several editions, it first asks which. Given a table's `rules`, it opens on what they change.
    """

    def __init__(self, nav: Navigator, offers: Sequence[Offer], rules: Rules | None = None) -> None:
        super().__init__(nav)
        self.offers, self.section = offers, ""
        self._house = house_topics(offers[0], rules) if rules else []

    def describe(self) -> PageView:
        if len(self.offers) > 1:
            tiles = [edition_tile(offer, partial(self._read, offer)) for offer in self.offers]
            return sheet(_("How to play"), *tiles, width=640)
        topics = [*self._house, *self.offers[0].guide()]
        section = self.section or topics[0].section
        sections = tabs({topic.section: topic.section for topic in topics}, section, self._turn_to)
        passages: list[Part] = [_passage(topic) for topic in topics if topic.section == section]
        if self._house and section == _("Rules"):
            passages.insert(0, note(_("These are the printed rules. Our house rules come first."), "gold"))
        return sheet(self.offers[0].title, sections, scroll(*passages, id=section), width=760)

    def _read(self, offer: Offer) -> None:
        self.nav.open(Guide(self.nav, [offer]))

    def _turn_to(self, section: str) -> None:
        self.change(section=section)


def _passage(topic: GuideTopic) -> Column:
    words = column(heading(topic.title), paragraph(topic.text, "mist"), gap=3)
    return column(row(card(topic.card, 69) if topic.card else None, words), tint="night")
