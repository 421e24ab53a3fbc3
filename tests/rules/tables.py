"""Seeded random tables, and random lines for them."""

from dataclasses import fields

from tests.rules.helpers import EDITIONS

from kibitz.rules import events as ev
from kibitz.rules import games
from kibitz.rules.cards import COLOUR_WORDS, SIDES
from kibitz.rules.editions import load_edition
from kibitz.rules.house_rules import HOUSE_RULES
from kibitz.rules.steps import FORMS, Step

UNO_EDITIONS = [
    "classic",
    "ariel",
    "hannah-montana",
    "remix",
    "flip",
    "no-mercy",
    "remix-legacy",
    "every-step.toml",
]
WILD_EDITIONS = ["something-wild", "villains.toml", "something-wild + villains.toml"]
NAMES = ["Ann", "Mary Ann", "Deal", 'Kid "#1"', "李", "O'Neil", "7", "red", "Zoë", "play"]


def random_value(rule, random):
    if rule.kind == "number":
        return random.randint(rule.low, min(9, rule.high)) * {"target": 30, "knock-out": 3}.get(rule.name, 1)
    return random.choice(rule.choices or (True, True, False))


def random_table(name, random):
    """An edition, its players, and any mix of its rules that does not conflict."""
    edition = load_edition(name, EDITIONS)
    players = random.sample(NAMES, random.randint(edition.min_players, edition.max_players))
    state, rules = games.start(edition, players), []
    for rule in games.house_rules(edition):
        if random.random() < 0.4:
            event = ev.Rule(rule.name, random_value(rule, random))
            state, foul = games.apply(state, event)
            rules += [] if foul else [event]
    return edition, players, rules


def random_steps(random):
    steps = []
    for form in random.choices(FORMS, k=random.randint(1, 3)):
        values = {
            "who": random.choice(form.who),
            "count": random.randint(1, 3),
            "text": 'A "dare", #1',
            "faces": ("draw-two",),
        }
        steps.append(Step(form.do, **{name: values[name] for name in form.fields}))
    return tuple(steps)


def random_event(state, random, kinds=None):
    """Any event at all that a log could hold now, with no regard for the rules."""
    kind = random.choice(kinds or ev.Event.__subclasses__())
    names = state.names
    own = sorted(state.deck.kinds) if hasattr(state, "deck") else state.edition.cards()
    cards = random.choices(own if random.random() < 0.9 else sorted(names.cards), k=3)
    rule = random.choice(list(HOUSE_RULES.values()))
    anyone = random.choice(names.players)
    values = {
        "player": state.turn if state.turn and random.random() < 0.5 else random.choice(names.players),
        **dict.fromkeys(["other", "caught", "after", "dealer", "name"], anyone),
        "card": cards[0],
        "cards": tuple(cards[: random.choice([1, 3])]),
        "colour": random.choice(COLOUR_WORDS),
        "side": random.choice(SIDES),
        "title": random.choice([None, 'Dad’s "+10", #1']),
        "count": random.randint(kind not in (ev.Count, ev.StarCards), 4),
        "points": random.randint(0, 60),
        "guilty": random.random() < 0.5,
        "clockwise": random.random() < 0.5,
        "steps": random_steps(random) if "steps" in kind.__dataclass_fields__ else (),
        "face": "5",
        "text": "Hum",
        "power": random.choice(names.powers or ["green-flip"]),
        "figure": random.choice(names.figures or ["ariel"]),
    }
    if kind in (ev.Rule, ev.AnnounceRule):
        values |= {"name": rule.name, "value": random_value(rule, random)}
    elif kind is ev.Join:
        values["player"] = random.choice(NAMES)
    elif kind in (ev.AnnounceCard, ev.Write):
        values["card"] = random.choice(["wild-a", "red-b", "blue-c", "wild-customizable"])
    elif kind in (ev.Play, ev.Flip, ev.SetTop) and not cards[0].startswith("wild"):
        values["colour"] = None
    elif kind is ev.PlaySeveral or kind is ev.Score:
        values["cards"] = tuple(cards)
    elif kind is ev.Use:
        values[random.choice(["cards", "count"])] = None
        values["cards"] = values["cards"] or ()
    return kind(*(values[field.name] for field in fields(kind)))
