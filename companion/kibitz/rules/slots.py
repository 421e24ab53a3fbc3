"""Reads the values in a log line: players, cards, colours, numbers, rules."""

from collections.abc import Collection

from kibitz.rules.cards import (
    COLOUR_WORDS,
    FIVE_COLOURS,
    MAX_NAME_WORDS,
    Card,
    face_of,
    is_card_name,
    spelled_out,
    standard_spelling,
)
from kibitz.rules.errors import not_found, shown
from kibitz.rules.events import RuleValue
from kibitz.rules.house_rules import HOUSE_RULES, MAX_HAND_SIZE, HouseRule
from kibitz.rules.names import Names, check_name
from kibitz.rules.steps import Step, read_steps
from kibitz.rules.tokenizer import Cursor, Word

MAX_CARDS = 500

_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def _rule_value(typed: str) -> RuleValue:
    return int(typed) if typed.isdecimal() and len(typed) < 12 else _SWITCH.get(typed, typed)


class LineCursor(Cursor):
    def __init__(self, words: list[Word], names: Names) -> None:
        super().__init__(words)
        self.names = names
        self._rule: HouseRule | None = None

    def player(self) -> str:
        word = self.take("a player")
        if name := self.names.player(word.text):
            return name
        spaced = [name for name in self.names.players if name.lower().startswith(f"{word.text.lower()} ")]
        if spaced:
            raise self.refuse(lambda: f'a name with spaces needs quotes: "{spaced[0]}"')
        raise self.refuse(lambda: not_found("player", word.text, self.names.players))

    def newcomer(self) -> str:
        typed = self.take("a name").text
        check_name(typed)
        return self.names.player(typed) or typed

    def _phrases(self, first: str, spare: int) -> list[str]:
        """The word just taken, that and the next joined by a hyphen, and so on, leaving `spare` words."""
        phrases = [first]
        for word in self.words[self.at : min(self.at + MAX_NAME_WORDS, len(self.words) - spare)]:
            if word.key in ("", ",", "wild", *FIVE_COLOURS):  # the next card, or a wild's colour
                break
            phrases.append(f"{phrases[-1]}-{word.key}")
        return phrases

    def _longest(self, what: str, known: Collection[str], spare: int = 0) -> str:
        """The known name that uses the most words: `wild draw four` is one card, not a wild and two words."""
        word = self.take(f"a {what}")
        if "-" in word.key and word.key in known:
            return word.key
        phrases = self._phrases(word.key, spare)
        for extra, phrase in reversed(list(enumerate(phrases))):
            for name in (phrase, standard_spelling(phrase), spelled_out(phrase)):
                if name in known:
                    self.at += extra
                    return name
        typed = phrases[1] if word.key in COLOUR_WORDS and len(phrases) > 1 else word.text
        raise self.refuse(lambda: not_found(what, typed, known))

    def card(self) -> Card:
        return self._longest("card", self.names.cards)

    def card_before_name(self) -> Card:
        """A card, leaving the last word for a name: `wild Ben` is not the card `wild-ben`."""
        return self._longest("card", self.names.cards, spare=1)

    def cards(self) -> tuple[Card, ...]:
        cards = [self.card()]
        while self.peek():
            cards.append(self.card())
        if len(cards) > MAX_CARDS:
            raise self.refuse(lambda: f"a line holds at most {MAX_CARDS} cards")
        return tuple(cards)

    def three_cards(self) -> tuple[Card, ...]:
        return (self.card(), self.card(), self.card())

    def new_card(self) -> Card:
        word = self.take("the card's name")
        card = standard_spelling(word.key)
        if not is_card_name(card):
            example = "a colour or wild and then its name, such as wild-storm"
            raise self.refuse(lambda: f"{shown(word.text)} is no name for a card: write {example}")
        return card

    def face(self) -> str:
        return self.choice("number or symbol", {face_of(card) for card in self.names.cards})

    def power(self) -> str:
        return self._longest("power", self.names.powers)

    def figure(self) -> str:
        return self._longest("figure", self.names.figures)

    def steps(self) -> tuple[Step, ...]:
        if not self.take("the effect").key:
            raise self.refuse(lambda: "a step does not start with a quote")
        rest, self.at = self.words[self.at - 1 :], len(self.words)
        return read_steps(rest)

    def hand_size(self) -> int | None:
        if (word := self.peek()) and word.key == "off":
            self.at += 1
            return None
        return self.number(1, MAX_HAND_SIZE)

    def rule(self) -> str:
        self._rule = HOUSE_RULES[self._longest("rule", HOUSE_RULES)]
        return self._rule.name

    def rule_value(self) -> RuleValue:
        """The value of the rule just read; a switch needs none."""
        rule = self._rule
        assert rule, "a pattern puts the rule before its value"
        typed = "-".join(word.key for word in self.words[self.at :]) or "on"
        self.at = len(self.words)
        setting, _, switch = typed.rpartition("-")
        if setting and switch in ("on", "off") and rule.accepts(_rule_value(setting)):  # `target 300 off`
            typed = setting if switch == "on" else switch
        value = _rule_value(typed)
        if not rule.accepts(value):
            raise self.refuse(lambda: f"the rule {rule.name} takes {rule.expects}")
        return value
