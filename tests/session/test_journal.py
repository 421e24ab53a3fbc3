import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kibitz.journal import Add, Entry, Journal, Origin, Replace, Retract, Rewind
from kibitz.storage.records import GameOutcome, Settings, Setup, clean_name
from kibitz.storage.store import Store


def texts(journal):
    return [entry.text for entry in journal.entries]


def test_entries_are_added_inserted_replaced_and_retracted():
    journal = Journal().then((Add(Entry(1, "a")), Add(Entry(2, "b"))), (Add(Entry(3, "c"), before=2),))
    assert texts(journal) == ["a", "c", "b"]
    assert texts(journal.then((Replace(Entry(3, "C")), Retract(1)))) == ["C", "b"]


def test_an_edit_is_undone_and_redone_whole():
    journal = Journal().then((Add(Entry(1, "a")),), (Retract(1), Add(Entry(2, "b"))))
    assert texts(journal.then(Rewind.UNDO)) == ["a"]
    assert texts(journal.then(Rewind.UNDO).then(Rewind.REDO)) == ["b"]


def test_a_new_edit_ends_redo_and_never_reuses_an_id():
    journal = Journal().then((Add(Entry(1, "a")),), Rewind.UNDO)
    assert journal.next_id == 2
    assert not journal.then((Add(Entry(2, "b")),)).undone


def test_an_edit_of_a_missing_entry_is_refused():
    with pytest.raises(LookupError):
        Journal().then((Retract(7),))


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.data())
def test_any_journal_comes_back_from_the_store_as_it_went_in(data):
    store, journal = Store(None), Journal()
    game_id = store.create(Setup("uno", "", ""), Settings(), GameOutcome(()), 0.0)
    for _ in range(data.draw(st.integers(1, 15))):
        text, origin = data.draw(st.text(max_size=5)), data.draw(st.sampled_from(Origin))
        new = Entry(journal.next_id, text, origin, 1.5, data.draw(st.sampled_from([(), ("red-6", "wild")])))
        steps = [(Add(new),)] + [Rewind.UNDO] * bool(journal.done) + [Rewind.REDO] * bool(journal.undone)
        for old in journal.entries[:3]:
            steps += [(Add(new, old.id),), (Retract(old.id), Add(new)), (Replace(Entry(old.id, text)),)]
        step = data.draw(st.sampled_from(steps))
        store.append(game_id, Setup("uno", "", ""), journal.steps, step, None, 0.0)
        journal = journal.then(step)
    assert store.load(game_id).journal == journal
    store.close()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  Mary \t Jane\n", "Mary Jane"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eAnn\x00\x1b", "Ann"),
        ("\ud83dBen", "Ben"),
        ("می\u200cنا", "می\u200cنا"),
        ("x" * 99, "x" * 24),
    ],
)
def test_a_typed_name_is_cleaned(typed, meant):
    assert clean_name(typed) == meant
