"""Flip and No Mercy in the app, beyond the matches that every edition plays by taps."""

from kibitz.storage.records import Mode

THREE = ["Ann", "Ben", "Cy"]


def test_a_round_of_flip_that_is_only_scored_can_end_on_the_dark_side(app):
    app.sit_down(THREE, "flip", mode=Mode.SCORES)
    app.tap("Ben", which=-1)
    app.tap("Tap cards", "Dark side")
    app.play("teal-skip-everyone", "wild-draw-colour")
    app.tap("Score 90 points")
    assert app.log[-2:] == ["set side dark", "left teal-skip-everyone wild-draw-colour"]
    assert app.state.scores()["Ben"] == 90


def test_knock_outs_are_added_to_a_typed_total(app):
    app.sit_down(THREE, "no-mercy", mode=Mode.SCORES)
    app.tap("Ben", which=-1)
    app.tap("Cy", "4", "2", "Score 292 points")
    assert app.state.scores()["Ben"] == 292

    app.sit_down(THREE, "no-mercy", mode=Mode.TAPS)
    app.write("deal", "flip red-5", "Cy count 25", "Ann wins")
    app.tap("Count the cards", "Type a total", "7", "Score 257 points")
    assert app.state.scores()["Ann"] == 257
