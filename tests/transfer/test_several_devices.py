"""Devices that pass files round in any order lose no game, double none, and mix no two people."""

from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from random import Random

import pytest

from kibitz.rules.notation import format_name
from kibitz.session.corrections import add, rewrite
from kibitz.session.match import Match
from kibitz.storage.exports import exported
from kibitz.storage.records import Settings, Setup
from kibitz.storage.store import Store
from kibitz.transfer.archive import write_backup
from kibitz.transfer.importing import import_file

NAMES = "Ann", "Sam", "Zoë"
FAMILIES, STEPS = 6, 100


@dataclass(eq=False)
class Game:
    people: dict[str, int]
    """The person behind each name in its log."""
    versions: list[list[str]] = field(default_factory=list)


@dataclass(eq=False)
class Device:
    store: Store = field(default_factory=lambda: Store(None))
    games: dict[Game, int] = field(default_factory=dict)
    """The version that it should have of each."""
    erased: set[Game] = field(default_factory=set)
    stopped: set[Game] = field(default_factory=set)
    """Those of which it may have refused a later version, for the sake of a forgotten player."""
    names_seen: set[str] = field(default_factory=set)

    def rows(self, query):
        with self.store.transaction() as db:
            return db.execute(query).fetchall()


class Family:
    """What really happened, kept beside three devices."""

    def __init__(self, chance: Random, folder: Path):
        self.chance, self.folder, self.numbers = chance, folder, count(1)
        self.devices = [Device() for _ in range(3)]
        self.people, self.first_called, self.games = {}, {}, {}
        self.files, self.forgotten, self.erased = [], set(), set()

    def players(self, device):
        """Each saved player with the person that they are."""
        uids = dict(device.rows("SELECT id, uid FROM players"))
        return [(profile, self.people[uids[profile.id]]) for profile in device.store.profiles.all()]

    def numbers_on(self, device):
        return {self.games[uid]: number for number, uid in device.rows("SELECT game, uid FROM identities")}

    def free(self, device, names):
        return sorted(set(names) - {profile.name for profile in device.store.profiles.all()})

    def add_player(self, device):
        """A name that is new to a device means whoever had it first; one given up there, a newcomer."""
        if names := self.free(device, NAMES):
            name, newcomer = self.chance.choice(names), next(self.numbers)
            person = newcomer if name in device.names_seen else self.first_called.setdefault(name, newcomer)
            player = device.store.profiles.add(name)
            self.people[dict(device.rows("SELECT id, uid FROM players"))[player]] = person

    def rename(self, device):
        if players := self.players(device):
            names = [f"Nick{next(self.numbers)}", *self.free(device, device.names_seen)]
            profile, _person = self.chance.choice(players)
            device.store.profiles.change(replace(profile, name=self.chance.choice(names)))

    def reuse_name(self, device):
        self.rename(device)
        self.add_player(device)

    def merge(self, device):
        players = self.players(device)
        pairs = [(one, other) for one, a in players for other, b in players if a == b and one != other]
        if pairs:
            device.store.profiles.merge(*(profile.id for profile in self.chance.choice(pairs)))

    def forget(self, device):
        if players := self.players(device):
            (profile, person), with_games = self.chance.choice(players), self.chance.random() < 0.5
            self.forgotten.add(person)
            if with_games:
                theirs = {
                    number for (number,) in device.rows(f"SELECT game FROM seats WHERE player = {profile.id}")
                }
                device.erased |= {
                    game for game, number in self.numbers_on(device).items() if number in theirs
                }
                device.games = {game: at for game, at in device.games.items() if game not in device.erased}
                self.erased.add(person)
            device.store.profiles.forget(profile.id, with_games)

    def play(self, device):
        names = {person: profile.name for profile, person in self.players(device)}
        if len(names) > 1:
            game = Game({names[person]: person for person in self.chance.sample(sorted(names), 2)})
            header = f"edition classic\nplayers {' '.join(map(format_name, game.people))}"
            match = Match.begin(device.store, Setup("uno", "Classic UNO", header), Settings())
            self.games[device.store.load(match.id).identity.uid] = game
            self.move(device, game, match)

    def play_on(self, device):
        games = [game for game in device.games if game not in device.stopped]
        if latest := [game for game in games if device.games[game] == len(game.versions) - 1]:
            game = self.chance.choice(latest)
            self.move(device, game, Match.resume(device.store, self.numbers_on(device)[game]))

    def move(self, device, game, match):
        """Scores are so few that different games often have the same moves."""
        player = self.chance.choice(match.replay.state.players)
        line = f"{format_name(player)} points {self.chance.choice([1, 2])}"
        how = self.chance.choice(["add", "correct", "undo"]) if match.entries else "add"
        if how == "undo":
            match.undo()
        else:
            match.edit([add(line) if how == "add" else rewrite(self.chance.choice(match.entries).id, line)])
        device.games[game] = len(game.versions)
        game.versions.append(device.store.load(match.id).journal.lines)

    def export(self, device):
        if device.games:
            game, file = self.chance.choice(list(device.games)), self.folder / str(next(self.numbers))
            stored = device.store.load(self.numbers_on(device)[game])
            file.write_bytes(exported(device.store, stored, self.chance.choice(["log", "json"])))
            self.files.append((file, {game: device.games[game]}))

    def back_up(self, device):
        write_backup(device.store, file := self.folder / str(next(self.numbers)))
        self.files.append((file, dict(device.games)))

    def take_file(self, device):
        if self.files:
            file, games = self.chance.choice(self.files[-self.chance.choice([2, 99]) :])
            left_out = "forgotten player" in " ".join(import_file(device.store, file).warnings)
            here = self.numbers_on(device)
            for game, version in games.items():
                version = max(version, device.games.get(game, 0))
                came = game in here and device.store.load(here[game]).journal.lines == game.versions[version]
                if left_out and self.erased & set(game.people.values()):
                    device.stopped.add(game)
                    if not came:
                        continue
                device.games[game] = version

    def check(self, device):
        device.names_seen |= {profile.name for profile in device.store.profiles.all()}
        numbers = self.numbers_on(device)
        assert device.store.count() == len(device.games), "a game was lost or doubled"
        assert not device.erased & numbers.keys(), "an erased game came back"
        for game, version in device.games.items():
            assert device.store.load(numbers[game]).journal.lines == game.versions[version]
        games = {number: game for game, number in numbers.items()}
        seats = "SELECT game, seats.name, uid FROM seats LEFT JOIN players ON id = player"
        for number, name, uid in device.rows(seats):
            person = games[number].people[name]
            assert self.people[uid] == person if uid else person in self.forgotten, "a game went to another"
        merged = (
            "SELECT one.uid, heir.uid FROM players AS one JOIN players AS heir ON heir.id = one.merged_into"
        )
        assert all(self.people[one] == self.people[heir] for one, heir in device.rows(merged)), (
            "two became one"
        )


WEIGHTS = {
    Family.add_player: 3,
    Family.rename: 1,
    Family.reuse_name: 1,
    Family.merge: 1,
    Family.forget: 1,
    Family.play: 4,
    Family.play_on: 4,
    Family.export: 3,
    Family.back_up: 2,
    Family.take_file: 7,
}


@pytest.mark.parametrize("seed", range(FAMILIES))
def test_nothing_is_lost_doubled_or_mixed(seed, tmp_path):
    chance = Random(seed)
    family = Family(chance, tmp_path)
    for device in family.devices * 2:
        family.add_player(device)
        family.check(device)
    for step in chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        step(family, device := chance.choice(family.devices))
        family.check(device)
