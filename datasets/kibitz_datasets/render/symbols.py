"""Masks of the numerals and action symbols."""

import cv2
import numpy as np

from kibitz_datasets.render.assets import trim
from kibitz_datasets.render.chance import Rng
from kibitz_datasets.render.ink import box, grow, polygon, rounded_box
from kibitz_vision.pixels import Floats, Image


def numeral(rng: Rng, digit: str, mask: Image) -> Image:
    """The digit's mask, but that most sixes and nines are underlined and some ones are a plain bar."""
    height, width = mask.shape
    if digit == "1" and rng.random() < 0.15:
        return np.full((90, int(rng.uniform(14, 24))), 255, np.uint8)
    if digit not in "69" or rng.random() < 0.04:
        return mask
    gap, bar = (int(height * rng.uniform(*span)) for span in ((0.05, 0.15), (0.07, 0.17)))
    underlined = np.pad(mask, ((0, gap + bar), (0, 0)))
    inset = int(width * rng.uniform(0, 0.12))
    underlined[-bar:, inset : width - inset] = 255
    return underlined


def skip(rng: Rng) -> Image:
    mask = np.zeros((120, 120), np.uint8)
    thickness = int(rng.uniform(10, 20))
    cv2.circle(mask, (60, 60), 48, (255,), thickness, cv2.LINE_AA)
    angle = np.radians(rng.uniform(25, 62)) * (-1 if rng.random() < 0.88 else 1)
    polygon(mask, box((60, 60), 96, thickness * rng.uniform(0.8, 1.15), angle), 255)
    return trim(mask)


def reverse(rng: Rng) -> Image:
    """Two arrows that point apart, each with its tail hooked round the other's."""
    shaft, head = rng.uniform(14, 22), rng.uniform(17, 25)
    tip, tail, gap = rng.uniform(56, 72), rng.uniform(8, 26), rng.uniform(2, 5)
    neck = tip - head * rng.uniform(1.1, 1.5)
    if rng.random() < 0.8:
        middle = -shaft * rng.uniform(0.1, 0.45)
        outer, inner = middle - shaft / 2, middle + shaft / 2
        hook = [(8 + gap, inner), (gap - 4, inner), (-tail, inner - gap)]
        hook += [(-tail + 1, outer + shaft * 0.3), (-tail + 7, outer), (-tail + 16, outer - 1)]
        sideways = -inner - gap / 2
    else:
        middle, outer, inner = 0.0, -shaft / 2, shaft / 2
        hook, sideways = [(-tail * 2, inner), (-tail * 2, outer)], -shaft * 0.85
    drift = rng.uniform(0, 0.16)  # brings the heads back towards one line
    arrow = np.array(
        [(neck, outer), (neck, middle - head), (tip, middle), (neck, middle + head), (neck, inner), *hook]
    )
    arrow[:, 1] += sideways + drift * np.maximum(arrow[:, 0], 0)
    angle = np.radians(rng.uniform(-68, -42) if rng.random() < 0.9 else rng.uniform(-95, 5))
    arrow = arrow @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    mask = np.zeros((180, 180), np.uint8)
    polygon(mask, 90 + arrow, 255)
    polygon(mask, 90 - arrow, 255)
    return trim(mask)


def two_cards(rng: Rng) -> Image:
    mask: Image = np.zeros((180, 160), np.uint8)
    width, apart = rng.uniform(42, 56), np.array([rng.uniform(8, 18), -rng.uniform(12, 24)])
    hollow = rng.random() < 0.12
    for side in rng.permutation([-1, 1]):
        card = np.zeros_like(mask)
        polygon(card, box((80 + side * apart[0], 90 + side * apart[1]), width, 76), 255)
        mask = cv2.max(cv2.subtract(mask, grow(card, rng.uniform(2, 6))), card)
        if hollow:
            mask = cv2.subtract(mask, cv2.erode(card, np.ones((13, 13), np.uint8)))
    return trim(mask)


def pixelated(mask: Image, cells: int) -> Image:
    """The mask redrawn in squares, `cells` of them high."""
    across = max(2, round(cells * mask.shape[1] / mask.shape[0]))
    coarse = cv2.resize(mask, (across, cells), interpolation=cv2.INTER_AREA)
    squares = cv2.threshold(coarse, 105, 255, cv2.THRESH_BINARY)[1]
    return trim(cv2.resize(squares, mask.shape[::-1], interpolation=cv2.INTER_NEAREST))


def _arc_arrow(mask: Image, start: float, sweep: float, thickness: float, head: float, taper: float) -> None:
    """Clockwise round the middle of a mask 160 pixels square. Angles are in degrees."""
    angles = np.radians(start + np.linspace(0, sweep, 30))
    rays = np.stack([np.cos(angles), np.sin(angles)], 1)
    half = np.linspace(taper, 1, 30)[:, None] * thickness / 2
    polygon(mask, 80 + np.vstack([rays * (50 + half), (rays * (50 - half))[::-1]]), 255)
    out, on = rays[-1], np.array([-rays[-1][1], rays[-1][0]])
    base = 80 + out * 50 - on
    polygon(mask, np.array([base + out * head, base + on * head * 1.4 - out * 4, base - out * head]), 255)


def circling_arrow(rng: Rng) -> Image:
    """Skip Everyone: one arrow that goes all the way round."""
    mask, thickness = np.zeros((160, 160), np.uint8), rng.uniform(8, 19)
    sweep, end = rng.uniform(275, 320), rng.normal(-8, 14) if rng.random() < 0.7 else rng.uniform(0, 360)
    taper = rng.uniform(0.2, 1) if rng.random() < 0.4 else 1
    _arc_arrow(mask, end - sweep, sweep, thickness, thickness / 2 + rng.uniform(9, 16), taper)
    return trim(mask if rng.random() < 0.85 else mask[:, ::-1].copy())


def chasing_arrows(rng: Rng) -> Image:
    """A Reverse as two arrows in a ring."""
    mask, thickness, start = np.zeros((160, 160), np.uint8), rng.uniform(11, 22), rng.uniform(0, 180)
    sweep, head = rng.uniform(95, 128), thickness / 2 + rng.uniform(8, 16)
    for half in (0, 180):
        _arc_arrow(mask, start + half, sweep, thickness, head, 1)
    return trim(mask)


def turning_card(rng: Rng) -> Image:
    """Flip: a card's outline, and an arrow that swings round its side and into it."""
    mask, arrow = np.zeros((160, 190), np.uint8), np.zeros((160, 190), np.uint8)
    width, height, line = int(rng.uniform(78, 100)), int(rng.uniform(104, 128)), rng.uniform(7, 13)
    frame = rounded_box(width, height, 0, rng.uniform(8, 16))
    if rng.random() < 0.88:
        frame = cv2.subtract(frame, rounded_box(width, height, line, 5))
    top, left = 80 - height // 2, 70
    mask[top : top + height, left : left + width] = frame
    head, shaft, level = rng.uniform(22, 32), rng.uniform(9, 14), 80 + rng.uniform(-2, 8)
    tip, swing, rise = left + width - rng.uniform(12, 20), rng.uniform(24, 42), rng.uniform(16, 30)
    neck = tip - head * rng.uniform(1.2, 1.7)
    polygon(arrow, np.array([(tip, level), (neck, level - head), (neck, level + head)]), 255)
    turns, reach = np.linspace(0, np.pi * 0.72, 20), neck + 1 - left + swing
    spine = np.stack([neck + 1 - reach * np.sin(turns), level - rise * (1 - np.cos(turns)) * 0.8], 1)
    half = np.stack([np.sin(turns) * -0.3, np.cos(turns / 2)], 1) * np.linspace(shaft, 3, 20)[:, None]
    polygon(arrow, np.vstack([spine + half, (spine - half)[::-1]]), 255)
    cv2.polylines(arrow, [spine.astype(np.int32)], False, (255,), 6, cv2.LINE_AA)
    mask = trim(cv2.max(cv2.subtract(mask, grow(arrow, rng.uniform(3, 7))), arrow))
    return mask if rng.random() < 0.8 else mask[:, ::-1].copy()


def _piled(mask: Image, corners: list[Floats], gap: float) -> Image:
    for quad in corners:
        card = np.zeros_like(mask)
        polygon(card, quad, 255)
        mask = cv2.max(cv2.subtract(mask, grow(card, gap)), card)
    return mask


def _straight_arrow(mask: Image, tail: float, tip: float, size: float) -> Image:
    """Up or down the middle of the mask."""
    neck, arrow = tip + np.sign(tail - tip) * size * 1.1, np.zeros_like(mask)
    side = np.array([(size * 0.42, tail), (size * 0.42, neck), (size, neck), (0, tip)])
    polygon(arrow, np.vstack([side, side[::-1] * (-1, 1)]) + np.array([mask.shape[1] / 2, 0]), 255)
    return cv2.max(cv2.subtract(mask, grow(arrow, 4)), arrow)


def card_leaving_stack(rng: Rng) -> Image:
    """Wild Draw Colour: a stack seen from its corner, with the top card lifted by an arrow."""
    wide, deep, step = rng.uniform(46, 60), rng.uniform(20, 32), rng.uniform(11, 17)
    diamond = np.array([(-wide, 0), (0, -deep), (wide, 0), (0, deep)]) + np.array([80, 175])
    levels = [step * level for level in range(int(rng.integers(3, 5)))]
    levels.append(levels[-1] + rng.uniform(30, 48))
    mask = _piled(np.zeros((220, 160), np.uint8), [diamond - (0, up) for up in levels], rng.uniform(3, 6))
    top = 175 - levels[-1]
    return trim(_straight_arrow(mask, top + 8, top - rng.uniform(36, 54), rng.uniform(14, 22)))


def many_cards(rng: Rng, count: int) -> Image:
    """Cards that overlap along a diagonal, or in a fan."""
    steps, width = np.arange(count) - (count - 1) / 2, rng.uniform(42, 54)
    if rng.random() < 0.5:
        bend = rng.uniform(0.2, 0.3)
        quads = [box((100 + 70 * np.sin(a), 170 - 70 * np.cos(a)), width, 76, a) for a in steps * bend]
    else:
        x, y = rng.uniform(11, 20), rng.uniform(8, 18)
        quads = [box((100 + x * step, 100 - y * step), width, 76) for step in steps]
    return trim(_piled(np.zeros((200, 200), np.uint8), quads, rng.uniform(3, 5)))


def cards_going_down(rng: Rng) -> Image:
    """Discard All: several cards, mostly with an arrow down to a pile."""
    cards = many_cards(rng, int(rng.integers(4, 7)))
    if rng.random() < 0.3:
        return cards
    height, width = cards.shape
    mask = np.pad(cards, ((0, 100), (20, 20)))
    diamond = np.array([(-44, 0), (0, -17), (44, 0), (0, 17)]) + np.array([width / 2 + 20, height + 70])
    mask = _piled(mask, [diamond - (0, 11 * level) for level in range(int(rng.integers(0, 4)))], 3)
    return trim(_straight_arrow(mask, height - 18, height + 38, rng.uniform(16, 24)))


def glum_card(rng: Rng) -> Image:
    """Colour Roulette: a card with an unhappy face."""
    mask = rounded_box(64, 90, 0, 8)
    for x in (20, 44):
        cv2.circle(mask, (x, 32), int(rng.uniform(5, 9)), (0,), -1, cv2.LINE_AA)
    cv2.ellipse(mask, (32, 68), (16, int(rng.uniform(6, 15))), 0, 180, 360, (0,), 6, cv2.LINE_AA)
    return mask
