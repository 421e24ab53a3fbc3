from kibitz_datasets.filmer import FAMILY, film_round

DARK = "pink", "teal", "orange", "purple", "wild"


def test_the_draw_pile_shows_its_dark_side_under_a_first_card_that_is_a_flip():
    filmed = film_round(19, "flip", 3, (), FAMILY)
    first = next(reach for reach in filmed.timeline.reaches if reach.kind == "flip")
    assert first.card == "red-flip"
    assert filmed.timeline.layout_at(first.time).draws[-1].face.startswith(DARK)
