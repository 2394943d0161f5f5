from io import BytesIO
from xml.etree import ElementTree

import pygame
import pytest

from mahjong_art import (
    MEDAL_TIERS,
    TILE_CODES,
    back_svg,
    icon_svg,
    medal_svg,
    seal_svg,
    svg,
    ticket_svg,
    tile_svg,
)
from mahjong_art.faces import FACE_SETS
from mahjong_art.faces.lettering import corner_index
from mahjong_client.render.tiles import (
    back_surface,
    icon_surface,
    medal_surface,
    seal_surface,
    ticket_surface,
    tile_surface,
)

INDICES = {f"{rank}{suit}": str(rank) for suit in "mps" for rank in range(1, 10)}
INDICES |= {"1z": "E", "2z": "S", "3z": "W", "4z": "N"}
CODES = [*INDICES, "5z", "6z", "7z", *(f"{number}f" for number in range(1, 9))]


def ink(drawing):
    """Where a drawing has paint, at four pixels to the unit."""
    source = BytesIO(svg.document(90, 120, drawing).encode())
    return pygame.mask.from_surface(pygame.image.load_sized_svg(source, (360, 480)))


@pytest.mark.parametrize("faces", FACE_SETS)
def test_all_42_faces_and_the_back_look_different(faces):
    assert list(TILE_CODES) == CODES
    surfaces = [tile_surface(code, 36, faces) for code in CODES] + [back_surface(36)]
    assert len({pygame.image.tobytes(surface, "RGBA") for surface in surfaces}) == 43


def test_the_art_uses_only_elements_that_pygame_draws():
    drawn = {"svg", "g", "path", "rect", "circle", "ellipse", "defs", "linearGradient", "stop"}
    tiles = [tile_svg(code, faces) for code in CODES for faces in FACE_SETS]
    emblems = [seal_svg(), ticket_svg(), *map(medal_svg, MEDAL_TIERS)]
    for document in [*tiles, *emblems, back_svg(), icon_svg()]:
        for element in ElementTree.fromstring(document).iter():
            assert element.tag.partition("}")[2] in drawn
            assert not {"clip-path", "filter", "mask"} & set(element.attrib)


@pytest.mark.parametrize("code", ["0m", "8z", "1x", "", "10p"])
def test_an_unknown_code_is_refused_by_name(code):
    with pytest.raises(ValueError, match=repr(code)):
        tile_svg(code)


@pytest.mark.parametrize(("code", "character"), INDICES.items())
@pytest.mark.parametrize("faces", FACE_SETS)
def test_the_corner_index_stands_clear_of_the_artwork(code, character, faces):
    index = ink(corner_index(character, "#000"))
    artwork = ink(FACE_SETS[faces][code]())
    assert artwork.overlap_area(index, (0, 0)) == index.count()
    artwork.erase(index, (0, 0))
    within_two_units = [(x, y) for x in range(-8, 9) for y in range(-8, 9)]
    assert not any(artwork.overlap(index, offset) for offset in within_two_units)


@pytest.mark.parametrize("rank", range(2, 10))
@pytest.mark.parametrize("faces", FACE_SETS)
def test_a_circles_tile_has_as_many_separate_circles_as_its_rank(rank, faces):
    assert len(ink(FACE_SETS[faces][f"{rank}p"]()).connected_components(minimum=20)) == rank + 1


@pytest.mark.parametrize("width", [36, 41, 90, 137])
def test_a_tile_is_solid_with_smooth_clear_corners(width):
    tile = tile_surface("5p", width)
    assert tile.get_size() == (width, round(width * 4 / 3))
    assert tile.get_at((0, 0)).a == 0
    assert tile.get_at(tile.get_rect().center).a == 255
    assert any(40 < tile.get_at((x, 0)).a < 215 for x in range(width // 8))


def test_a_tile_is_drawn_once_for_each_size():
    assert tile_surface("1s", 50) is tile_surface("1s", 50, "traditional")


def test_the_icon_is_square():
    assert icon_surface().get_size() == (128, 128)


def test_the_american_set_shares_only_the_characters_and_winds():
    shared = [code for code in CODES if tile_svg(code, faces="american") == tile_svg(code)]
    assert shared == [*(f"{rank}m" for rank in range(1, 10)), "1z", "2z", "3z", "4z"]


@pytest.mark.parametrize("faces", FACE_SETS)
def test_flowers_share_one_ground_and_seasons_another(faces):
    def grounds(*codes):
        return {tuple(tile_surface(code, 36, faces).get_at((32, 33))) for code in codes}

    flowers, seasons = grounds("1f", "2f", "3f", "4f"), grounds("5f", "6f", "7f", "8f")
    assert all(red > blue + 15 for red, _, blue, _ in flowers)
    assert all(blue > red + 15 for red, _, blue, _ in seasons)


def test_an_unknown_set_or_medal_is_refused_by_name():
    with pytest.raises(ValueError, match="martian"):
        tile_svg("1m", "martian")
    with pytest.raises(ValueError, match="tin"):
        medal_svg("tin")


def test_the_emblems_are_square_and_different_and_drawn_once():
    def emblems():
        medals = [medal_surface(tier, 40) for tier in ("bronze", "silver", "gold", "legendary")]
        return [seal_surface(40), ticket_surface(40), *medals]

    assert {emblem.size for emblem in emblems()} == {(40, 40)}
    assert len({pygame.image.tobytes(emblem, "RGBA") for emblem in emblems()}) == 6
    assert all(first is second for first, second in zip(emblems(), emblems(), strict=True))
