import random

import pygame
from pygame import Rect, Surface

from mahjong_client.render.blits import Blit
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.repainting import Repainter
from mahjong_client.render.text import Style, render_text, text_width

SIZE = 60, 40


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def random_blit(dice):
    image = Surface((dice.randint(0, 15), dice.randint(1, 15)), pygame.SRCALPHA)
    image.fill(tuple(dice.randbytes(4)))
    blit = Blit(image, image.get_rect(center=(dice.randrange(60), dice.randrange(40))))
    return blit.cropped(Rect(10, 10, 40, 20)) if dice.random() < 0.2 else blit


def test_blits_that_come_go_repeat_and_change_order_leave_no_stale_pixels():
    dice, repainter = random.Random(0), Repainter()
    background, kept, fresh = Surface(SIZE), Surface(SIZE), Surface(SIZE)
    blits = [random_blit(dice) for _ in range(20)]
    for _ in range(1_000):
        blits = list(blits)
        for _ in range(dice.randint(1, 3)):
            taken = blits.pop(dice.randrange(len(blits)))
            put = dice.choice([taken, taken, dice.choice(blits), random_blit(dice)])
            blits.insert(dice.randint(0, len(blits)), put)
        repainter.paint(kept, background, blits)
        Repainter().paint(fresh, background, blits)
        assert pixels(kept) == pixels(fresh)


def test_a_blit_cropped_twice_shows_the_part_inside_both_clips():
    whole = Blit(Surface((50, 50)), Rect(100, 100, 50, 50))
    twice = whole.cropped(Rect(110, 120, 99, 99)).cropped(Rect(115, 0, 10, 130))
    assert (twice.area, twice.part) == (Rect(115, 120, 10, 10), Rect(15, 20, 10, 10))


def test_a_figure_is_as_wide_as_it_is_measured():
    for size in 9, 19, 50:
        for figure in "12:07.4", "+3:45", "−11,280", "4 / 4":
            drawn = render_text(figure, size, (255, 255, 255), Style.FIGURES)
            assert drawn.width == text_width(figure, size, Style.FIGURES)


def test_fading_an_image_leaves_it_whole_for_others():
    image, surface, canvas = Surface((4, 4), pygame.SRCALPHA), Surface(SIZE), Canvas(SIZE)
    image.fill("white")
    canvas.image(image, (200, 200), fade=0.5)
    canvas.image(image, (800, 200))
    Repainter().paint(surface, Surface(SIZE), canvas.blits)
    faded, whole = (surface.get_at(blit.area.center).r for blit in canvas.blits)
    assert 120 < faded < 135
    assert whole == 255
