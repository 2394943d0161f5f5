"""The American dragons. Each keeps its colour, and has the old face as its corner index."""

from mahjong_art.faces.honours import white_dragon_frame
from mahjong_art.faces.lettering import glyph
from mahjong_art.palette import BLUE, BROWN, DARK_BROWN, GOLD, GREEN, INK, IVORY, RED, WHITE
from mahjong_art.svg import circle, ellipse, line, place, shape

_FUR = "#9a5f2c"


def beast_face(number: int) -> str:
    """The white dragon, the green and the red, from 1."""
    return (_eagle, _bigfoot, _bison)[number - 1]()


def _eagle() -> str:
    shoulders = "M24 72C20 82 15 90 12 101H78C80 88 77 76 71 66Z"
    head = (
        "M25 42C30 30 46 26 58 32C69 38 73 54 75 76L68 72L67 85L59 78L54 90L47 80L39 90L36 79"
        "L26 86L28 76L22 78C28 70 31 64 29 57Z"
    )
    beak = "M27 41C15 41 7 48 9 63C11 59 14 57 18 57C24 60 31 60 40 57C33 53 29 48 27 41Z"
    return (
        place(white_dragon_frame(), 15, 17, 0.27)
        + circle(50, 55, 34, BLUE)
        + shape(shoulders, DARK_BROWN, stroke=DARK_BROWN, stroke_width=2)
        + line("M25 91L22 98M35 94L34 99M47 91V98M60 90L61 98M71 87L73 95", _FUR, 1.8)
        + shape(head, WHITE, stroke=INK, stroke_width=1.2)
        + line("M58 52Q63 59 63 67M49 63Q52 68 51 73M39 67Q40 71 38 74", "#b9c2d2", 1.6)
        + shape(beak, "#f7b51e", stroke="#7a4a08", stroke_width=1.2)
        + line("M15 56Q24 53 38 57", "#7a4a08", 1.3)
        + circle(39.5, 45.5, 4.2, GOLD)
        + circle(39, 45.3, 2.4, INK)
        + line("M31 44.5Q38 40.5 47 40", INK, 2.6)
    )


def _bigfoot() -> str:
    """In mid-stride, looking back over his shoulder."""
    pine = shape("M0-30L7-15H4L11-1H6L14 14H2V20H-2V14H-14L-6-1H-11L-4-15H-7Z", GREEN)
    far_limbs = "M50 38L60 53L71 58M43 64L36 81L21 88"
    body = (
        "M53 9C59 10 62 17 62 24C62 29 60 31 58 33C61 41 59 52 55 60L56 69L50 67L47 73L42 69"
        "L35 72L35 66L31 65C32 58 31 52 32 46L29 45L34 38L32 36L39 30L38 28L44 24"
        "C45 16 48 10 53 9Z"
    )
    return (
        glyph("發", 17, 17, 23, GREEN, weight=0.6)
        + circle(49, 56, 34, "#8fd19a")
        + place(pine, 74, 82, 0.75)
        + place(pine, 16, 80, 0.6)
        + ellipse(45, 99, 38, 4.5, GREEN)
        + line(far_limbs, DARK_BROWN, 11)
        + line("M19 88L21 96L29 98", DARK_BROWN, 7)
        + shape(body, BROWN, stroke=BROWN, stroke_width=2)
        + line("M46 63L59 77L60 92", BROWN, 13)
        + line("M58 96H76", BROWN, 7.5)
        + line("M42 37L28 50L22 66", BROWN, 10.5)
        + line("M46 42L35 53", DARK_BROWN, 1.3)
        + line("M51 42L50 47M47 52L45 57M52 53L51 58M54 73L57 77M60 83V88M30 48L27 52", _FUR, 1.6)
        + shape("M50 19Q55 16 60.5 19Q62 28 56 30Q49 29 50 19Z", "#dcae78")
        + line("M50.5 19.5L55 21L60 19.5M53.5 26.6H58", DARK_BROWN, 1.4)
        + circle(53, 22.4, 1.1, INK)
        + circle(58, 22.4, 1.1, INK)
    )


def _bison() -> str:
    hindquarters = (
        "M48 48C58 50 68 54 76 57C83 60 83 70 80 77L82 86L80 97H74L75 87L70 80C64 82 56 82 48 80Z"
    )
    cape = (
        "M17 56C20 46 28 39 38 38C47 38 53 44 57 51L54 55L58 60L54 64L57 70L53 73L54 81L49 80"
        "L48 88L46 97H39L39 88L35 84L31 87L27 81Z"
    )
    head = "M20 54C12 54 8 60 9 66L7 77Q8 82 13 82L17 93L21 85L25 87C31 79 33 70 30 61Q27 55 20 54Z"
    return (
        glyph("中", 15, 17, 24, RED, weight=1.2)
        + circle(55, 38, 27, RED)
        + line("M10 99H81", RED, 3)
        + line("M34 83L31 95M68 78L68 87L65 95", DARK_BROWN, 5.5)
        + line("M79 61Q84 66 83.5 75", DARK_BROWN, 2)
        + shape(hindquarters, _FUR, stroke=IVORY, stroke_width=1)
        + shape(cape, BROWN, stroke=IVORY, stroke_width=1)
        + line("M36 47L38 52M45 49L47 54M40 59L41 64M48 63V68M41 72V77", _FUR, 1.6)
        + shape(head, DARK_BROWN)
        + shape("M21 65C31 66 32 55 25 48C26 55 25 59 20 60Z", IVORY, stroke=INK, stroke_width=0.7)
        + circle(16.5, 68, 1.6, IVORY)
    )
