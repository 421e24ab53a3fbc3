"""Small games for the session's tests."""

from kibitz.rules.editions import load_edition
from kibitz.rules.log import header
from kibitz.session.corrections import add
from kibitz.session.match import Match
from kibitz.storage.records import Settings, Setup

ROUND = ["deal", "flip red-4", "Ann play red-5", "Ben draw", "Ben pass", "Cy play red-skip"]


def setup_of(players=("Ann", "Ben", "Cy"), edition="classic", *rules):
    loaded = load_edition(edition)
    return Setup("uno", loaded.title, "\n".join([*header(loaded, players, embed=True), *rules]))


def played(store, *lines, setup=None):
    match = Match.begin(store, setup or setup_of(), Settings())
    for line in lines:
        match.edit([add(line)])
    return match


def log_of(match):
    return [entry.text for entry in match.replay.entries]


def scores_of(outcome):
    return {standing.name: standing.score for standing in outcome.standings}
