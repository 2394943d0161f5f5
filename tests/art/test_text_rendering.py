import pygame
import pytest

from mahjong_art.text_runs import split_runs
from mahjong_art.typefaces import FALLBACKS, SANS
from mahjong_client.render.text import Style, render_text, text_width

WHITE = (255, 255, 255)
NAMES = [
    "Zoë",
    "Дмитрий",
    "Ελένη",
    "Nguyễn",
    "李雷",
    "さくら",
    "김민준",
    "محمد",
    "שרה",
    "สมชาย",
    "प्रिया",
    "😀🐉",
]
UNASSIGNED = "\U000d0000"


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def ink(text, size=40, style=Style.BODY):
    return render_text(text, size, WHITE, style).get_bounding_rect(min_alpha=128)


def visual_order(text):
    return [run.text for run in split_runs(text, (SANS,))]


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("text", [*NAMES, "×·…–—‘’“”−←→↑↓✓"])
def test_names_and_symbols_do_not_draw_as_the_missing_glyph_box(text, style):
    assert ink(text, style=style).width > 20
    for run in split_runs(text, style.value):
        assert run.typeface != FALLBACKS[-1]
        font = pygame.Font(run.typeface.path, 24)
        box = pixels(font.render(UNASSIGNED, True, WHITE))
        assert all(pixels(font.render(letter, True, WHITE)) != box for letter in run.text)


def test_a_rare_script_falls_back_to_the_last_resort():
    assert split_runs("ሰላም", (SANS,)) == [("ሰላም", FALLBACKS[-1], False)]


def test_arabic_letters_join():
    word = pygame.mask.from_surface(render_text("محمد", 40, WHITE))
    assert len(word.connected_components()) == 1


def test_hebrew_starts_at_the_right():
    word = render_text("לוו", 40, WHITE)
    top = word.get_bounding_rect(min_alpha=128).top
    ascender = word.subsurface(0, top, word.width, 2).get_bounding_rect(min_alpha=128)
    assert ascender.left > word.width * 0.4


def test_right_to_left_words_swap_places_but_their_numbers_do_not_reverse():
    assert visual_order("שרה 12 כהן") == ["כהן", " ", "12", " ", "שרה"]


def test_a_time_stays_after_a_right_to_left_name():
    assert visual_order("1. שרה 1:23") == ["1. ", "שרה", " 1:23"]


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("size", [12, 17, 24, 41, 96])
def test_capitals_are_centred_in_a_height_set_by_size_alone(size, style):
    height = render_text("x", size, WHITE).height
    assert {render_text(text, size, WHITE, style).height for text in ["", *NAMES]} == {height}
    capital = ink("H", size, style)
    assert abs(capital.top - (height - capital.bottom)) <= 1


def test_a_tall_accent_does_not_move_the_baseline():
    assert ink("HỄ").bottom == ink("H").bottom


def test_a_running_clock_keeps_its_width():
    for size in range(10, 100):
        clocks = [f"{digit}:{digit}{digit}.{digit}" for digit in range(10)]
        assert len({text_width(clock, size, Style.FIGURES) for clock in clocks}) == 1


@pytest.mark.parametrize("size", [0, 15, 40])
@pytest.mark.parametrize("text", [*NAMES, "a\0b", "a\nb", "\u0301", "\ud800", UNASSIGNED, " "])
def test_any_text_is_drawn_as_wide_as_it_measures(text, size):
    assert render_text(text, size, WHITE).width == text_width(text, size)


@pytest.mark.parametrize("text", ["", "\0", "\u200b", "\u200d", "\u202e", "\ufe0f"])
def test_invisible_text_has_no_width(text):
    assert render_text(text, 20, WHITE).width == 0
