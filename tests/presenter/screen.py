"""A screen with no widgets: a real session, and whatever the presenter says about it."""

from kibitz.presenter import table
from kibitz.presenter.values import Select
from kibitz.rules.editions import load_edition
from kibitz.rules.log import header
from kibitz.session.corrections import add
from kibitz.session.session import Session
from kibitz.storage.records import Settings, Setup


class Screen:
    def __init__(self, edition="classic", players=("Ann", "Ben", "Cy"), lines=(), **settings):
        self.snapshot, self.said, self._selection, self._view = None, [], None, None
        self.session = Session(None, self._receive)
        game = "something-wild" if edition.startswith("something-wild") else "uno"
        setup = Setup(game, edition, "\n".join(header(load_edition(edition), players)))
        self.session.begin(setup, Settings(**settings), lines).result()

    def _receive(self, snapshot):
        before, self.snapshot, self._view = self.snapshot, snapshot, None
        if before and (said := table.announce(snapshot, before)) and said.speech:
            self.said.append(said.speech)

    @property
    def view(self):
        self._view = self._view or table.present(self.snapshot, self._selection)
        self._selection = self._view.selection
        return self._view

    @property
    def prompt(self):
        return self.view.prompt

    @property
    def state(self):
        return self.snapshot.state

    @property
    def log(self):
        return [entry.text for entry in self.snapshot.replay.entries]

    @property
    def lit(self):
        return [seat.name for seat in self.view.seats if seat.lit]

    def write(self, *lines):
        self.session.edit([add(line) for line in lines]).result()

    def tap(self, *option_ids):
        for option_id in option_ids:
            option = self.prompt.option(option_id)
            assert option, f"no {option_id!r} in {self.prompt.title!r}"
            if isinstance(option.action, Select):
                self._selection, self._view = option.action.selection, None
            else:
                table.perform(option.action, self.session).result()
