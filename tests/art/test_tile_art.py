from io import BytesIO
from xml.etree import ElementTree

import pygame
import pytest

from mahjong_art import TILE_CODES, back_svg, icon_svg, svg, tile_svg
from mahjong_art.faces import CLASSIC_FACES
from mahjong_art.faces.lettering import corner_index
from mahjong_client.render.tiles import back_surface, icon_surface, tile_surface

INDICES = {f"{rank}{suit}": str(rank) for suit in "mps" for rank in range(1, 10)}
INDICES |= {"1z": "E", "2z": "S", "3z": "W", "4z": "N"}
CODES = [*INDICES, "5z", "6z", "7z", *(f"{number}f" for number in range(1, 9))]


def ink(drawing):
    """Where a drawing has paint, at four pixels to the unit."""
    source = BytesIO(svg.document(90, 120, drawing).encode())
    return pygame.mask.from_surface(pygame.image.load_sized_svg(source, (360, 480)))


@pytest.mark.parametrize("width", [36, 90])
def test_all_42_faces_and_the_back_look_different(width):
    assert list(TILE_CODES) == CODES
    surfaces = [tile_surface(code, width) for code in CODES] + [back_surface(width)]
    assert len({pygame.image.tobytes(surface, "RGBA") for surface in surfaces}) == 43


def test_the_art_uses_only_elements_that_pygame_draws():
    drawn = {"svg", "g", "path", "rect", "circle", "ellipse", "defs", "linearGradient", "stop"}
    for document in [*map(tile_svg, CODES), back_svg(), icon_svg()]:
        for element in ElementTree.fromstring(document).iter():
            assert element.tag.partition("}")[2] in drawn
            assert not {"clip-path", "filter", "mask"} & set(element.attrib)


@pytest.mark.parametrize("code", ["0m", "8z", "1x", "", "10p"])
def test_an_unknown_code_is_refused_by_name(code):
    with pytest.raises(ValueError, match=repr(code)):
        tile_svg(code)


@pytest.mark.parametrize(("code", "character"), INDICES.items())
def test_the_corner_index_stands_clear_of_the_artwork(code, character):
    index = ink(corner_index(character, "#000"))
    artwork = ink(CLASSIC_FACES[code]())
    assert artwork.overlap_area(index, (0, 0)) == index.count()
    artwork.erase(index, (0, 0))
    within_two_units = [(x, y) for x in range(-8, 9) for y in range(-8, 9)]
    assert not any(artwork.overlap(index, offset) for offset in within_two_units)


@pytest.mark.parametrize("rank", range(2, 10))
def test_a_circles_tile_has_as_many_separate_circles_as_its_rank(rank):
    assert len(ink(CLASSIC_FACES[f"{rank}p"]()).connected_components()) == rank + 1


@pytest.mark.parametrize("width", [36, 41, 90, 137])
def test_a_tile_is_solid_with_smooth_clear_corners(width):
    tile = tile_surface("5p", width)
    assert tile.get_size() == (width, round(width * 4 / 3))
    assert tile.get_at((0, 0)).a == 0
    assert tile.get_at(tile.get_rect().center).a == 255
    assert any(40 < tile.get_at((x, 0)).a < 215 for x in range(width // 8))


def test_a_tile_is_drawn_once_for_each_size():
    assert tile_surface("1s", 50) is tile_surface("1s", 50)


def test_the_icon_is_square():
    assert icon_surface().get_size() == (128, 128)
