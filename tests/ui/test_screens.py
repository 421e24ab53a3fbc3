import os

import pytest
from tests.ui.camera import Scene
from tests.ui.languages import lengthen_messages
from tests.ui.layouts import cut_short, faults, nothing_drawn
from tests.ui.tour import TEN, tour

from kibitz.ui.kit.fonts import ROBOTO, runs
from kibitz.ui.kit.text import fitted, width_of
from kibitz.ui.uno.seat_layout import arrange

SEVEN_INCHES, PHONE = (960, 600), (412, 915)


@pytest.mark.parametrize(
    ("size", "players"), [(SEVEN_INCHES, TEN), (SEVEN_INCHES[::-1], ["Maximiliana", "Josephine"])]
)
def test_on_the_smallest_tablet_every_button_can_be_tapped_and_a_longer_language_is_not_cut_short(
    open_app, monkeypatch, size, players
):
    def cut():
        """Names of the greatest length allowed may be."""
        return [text for text in cut_short(app.front) if not any(name in text for name in TEN)]

    lengthen_messages(monkeypatch)
    scene = Scene()
    app = open_app(size=size, **scene.options)
    with nothing_drawn():
        found = {screen: [*faults(app.front), *cut()] for screen in tour(app, scene, players)}
    assert len(found) > 50
    assert {screen: wrong for screen, wrong in found.items() if wrong} == {}


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("room", [(606, 522), (576, 542), (388, 417)])
@pytest.mark.parametrize("count", range(2, 13))
def test_seats_go_clockwise_from_the_bottom_and_never_overlap(count, room, flat):
    seats, middle = arrange(count, *room, 1, flat)
    boxes = [
        (b.x, b.y, *((b.height, b.width) if b.angle % 180 else (b.width, b.height))) for b in [*seats, middle]
    ]
    for place, (x, y, width, height) in enumerate(boxes):
        for other_x, other_y, other_width, other_height in boxes[:place]:
            assert (
                abs(x - other_x) >= (width + other_width) / 2
                or abs(y - other_y) >= (height + other_height) / 2
            )
    assert len(seats) == count
    assert seats[0].y == min(seat.y for seat in seats)
    turning = sum(a.x * b.y - b.x * a.y for a, b in zip(seats, seats[1:] + seats[:1], strict=True))
    assert turning <= 0


def test_turning_the_tablet_keeps_the_game_and_the_open_sheet(app):
    app.sit_down(["Ann", "Ben"])
    app.write("deal", "flip red-4")
    app.tap("Menu")
    app.shell.size = 800, 1280
    app.settle()
    app.press_back()
    app.play("red-5")
    assert app.log[-1] == "Ann play red-5"
    assert app.buttons("Draw")[0].right < 800


def test_on_a_phone_held_sideways_swipes_reach_the_foot_of_a_page_through_a_list_inside_it(open_app):
    app = open_app(size=(667, 331))
    app.sit_down(["Ann", "Ben"])
    (deal,) = app.buttons("Dealt? Start round 1")
    assert deal.to_window(*deal.center)[1] < 0
    for _ in range(4):
        app.swipe(150, 150, up=100)
    app.touch(*deal.to_window(*deal.center))
    assert app.state.round_number == 1


def test_a_script_keeps_its_words_together_in_a_font_that_has_it():
    before, name, after = runs("It’s שרה לוי’s turn")
    assert (before.font, after.font) == (ROBOTO, ROBOTO)
    assert (name.text, name.script) == ("שרה לוי", "Hebr")
    assert name.font != ROBOTO


@pytest.mark.parametrize("text", ["Wolfeschlegelsteinhausenbergerdorff" * 3, "a b " * 60, "محمد " * 20])
def test_text_never_leaves_its_box(text):
    size, lines = fitted(text, 24, True, 150, 50, 2)
    assert len(lines) <= 2
    assert lines[-1].endswith("…")
    assert all(width_of(line, size, True) <= 150 for line in lines)


@pytest.mark.skipif(os.environ.get("KIVY_GL_BACKEND") == "mock", reason="there are no pixels to read")
def test_the_pile_is_drawn_in_its_colour(app, tmp_path):
    from PIL import Image

    app.sit_down(["Ann", "Ben"])
    app.write("deal", "flip green-1")
    app.screenshot(tmp_path / "table.png")
    x, y = app.buttons("Top card")[0].center
    with Image.open(tmp_path / "table.png") as picture:
        red, green, blue = picture.getpixel((x - 50, picture.height - y))[:3]
    assert green > 140 > max(red, blue)
