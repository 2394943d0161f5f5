import csv
import json
import os
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from mahjong_client.cli import main
from mahjong_client.commands.check_layout import check_layouts
from mahjong_client.errors import LocalError
from mahjong_client.layout_files import read_layout_file
from mahjong_engine.solitaire.dealing import deal_layout

REAL_FILES = Path(__file__).parents[4] / "shared" / "data" / "layouts"

# Two rows of three, a tile half a row down at their right, and one that bridges four.
TERRACE = (
    *((0, 0, 0), (2, 0, 0), (4, 0, 0), (6, 1, 0), (0, 2, 0), (2, 2, 0), (4, 2, 0)),
    (1, 1, 1),
)
KMAHJONGG = """kmahjongg-layout-v1.1
# name: Café
w8
h4
d2
# Level 0
121212..
43434312
12121243
434343..
# Level 1
........
.12.....
.43.....
........
"""
GNOME = """<?xml version="1.0" encoding="UTF-8"?>
<mahjongg>
  <map name="Café">
    <block right="1" bottom="1"/>
    <layer z="1">
      <column z="0" x="2" top="0" bottom="1"/>
      <tile x="0.5" y=".5"/>
    </layer>
    <row y="0.5" left="3" right="3"/>
  </map>
</mahjongg>
"""
MAP = [[0, [[0, [[0, 3]]], [1, 6], [2, [0, [2, 2]]]]], [1, [[1, 1]]]]
PAIR = [[0, [[0, [12, 16]]]]]


def grid(places, width, height, blank):
    cells = ((x, y, z) for z in range(5) for y in range(height) for x in range(width))
    return "".join("1" if cell in places else blank for cell in cells)


def kyodai(places=TERRACE, title="Café by Us :: Tests", version="6.0"):
    return f"Kyodai {version}\n{title}\n{grid(places, 34, 20, '0')}\n"


def mah(*maps, name="Café"):
    boards = [{"name": name, "map": layers} for layers in maps]
    return json.dumps({"boards": boards}, ensure_ascii=False, indent=1)


def gnome(shapes):
    return f'<mahjongg><map name="Café">{shapes}</map></mahjongg>'


SAMPLES = {"kmahjongg": KMAHJONGG, "kyodai": kyodai(), "gnome": GNOME, "mah": mah(MAP)}
SAVED = {
    "plainly": str.encode,
    "with a BOM": lambda text: text.encode("utf-8-sig"),
    "with CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "with CR": lambda text: text.replace("\n", "\r").encode(),
    "in UTF-16": lambda text: text.encode("utf-16"),
    "in UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "in cp1252": lambda text: text.encode("cp1252"),
    "with blanks": lambda text: ("\n" + text.replace("\n", " \t\n") + "\n\n").encode(),
    "by DOS": lambda text: f"{text}\x1a".encode(),
    "decomposed": lambda text: text.replace("é", "e\u0301").encode(),
}


def read_layouts(path):
    return read_layout_file(path).layouts


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "mine.TXT"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def refusal(path):
    with pytest.raises(LocalError) as caught:
        read_layouts(path)
    assert str(path) in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_format_gives_the_same_layout_however_it_is_saved(saved, sample):
    for way, encode in SAVED.items():
        [layout] = read_layouts(saved(encode(SAMPLES[sample])))
        assert (layout.name, layout.places) == ("Café", TERRACE), way


def test_the_same_shape_deals_the_same_table_wherever_it_lies_in_the_file(saved):
    moved = kyodai([(x + 7, y + 3, z) for x, y, z in TERRACE])
    tables = [deal_layout(read_layouts(saved(t))[0], "7") for t in (moved, *SAMPLES.values())]
    assert all(table == tables[0] for table in tables)


QUIRKS = {
    "a header without its k": KMAHJONGG[1:],
    "wrong quarters": KMAHJONGG.replace("43", "2."),
    "a comment after a row": KMAHJONGG.replace("43434312", "43434312 # 1 juts out"),
    "KMahjongg 1.0": f"kmahjongg-layout-v1.0\n{grid(TERRACE, 32, 16, '.')}",
    "Kyodai 3.0": kyodai(version="3.0"),
    "Kyodai with no title": kyodai(title=""),
    "Kyodai wrapped by an editor": kyodai().replace("0" * 70, "0" * 70 + "\n"),
    "a bare list of boards": json.dumps([{"map": MAP}]),
    "numbers written as 1.0": json.dumps(json.loads(mah(MAP), parse_int=float)),
    "other XML beside the maps": GNOME + '<notes><tile x="9"/></notes>',
}


@pytest.mark.parametrize("quirk", QUIRKS)
def test_a_quirk_of_real_files_changes_nothing(saved, quirk):
    assert [layout.places for layout in read_layouts(saved(QUIRKS[quirk]))] == [TERRACE]


def test_two_numbers_in_a_mah_row_are_two_tiles_and_not_a_run(saved):
    assert read_layouts(saved(mah(PAIR)))[0].places == ((0, 0, 0), (4, 0, 0))


def test_a_tile_may_have_nothing_beneath_it(saved):
    [layout] = read_layouts(saved(gnome('<tile/><tile x="3" z="2"/>')))
    assert layout.places == ((0, 0, 0), (6, 0, 2))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (mah(PAIR, name="\x1b[2J Red\u202e\n\tDragon\x07"), "[2J Red Dragon"),
        (mah(PAIR, name="龍" * 500), "龍" * 59 + "…"),
        (mah(PAIR, name="\x00"), "mine"),
        (mah(PAIR).replace("Café", "\\ud800x"), "x"),
        (kyodai(title="Stand by Me by Us"), "Stand by Me"),
        (kyodai(title="Gate\xa0by\xa0Us"), "Gate"),
        (GNOME.replace('name="Café"', '_name="Cat &amp; Mouse"'), "Cat & Mouse"),
    ],
    ids=range(7),
)
def test_a_name_is_made_fit_to_show(saved, content, name):
    assert read_layouts(saved(content))[0].name == name


BOMB = '<!DOCTYPE m [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'
FAULTS = [
    (kyodai(TERRACE[:-1]), '"Café" is refused. The layout has an odd number of tiles (7)'),
    (gnome('<tile/><tile x="0.5"/>'), "Two tiles overlap"),
    (gnome('<tile/><tile z="1"/>'), "cannot be cleared"),
    (gnome(""), "no tiles"),
    (gnome('<block right="999999999" bottom="999999999"/>'), "more than 500 tiles"),
    (gnome('<tile/><tile x="5000"/>'), "wide or tall"),
    (gnome('<tile/><tile z="5000"/>'), "layers"),
    (gnome('<row left="4" right="1"/>'), "backwards, from left 4 to right 1"),
    (gnome('<tile x="1,5"/>'), 'x="1,5"'),
    (gnome('<tile x="0.25"/>'), 'x="0.25"'),
    (gnome('<tile z="0.5"/>'), "between two layers"),
    (gnome("<layer>" * 5000), "nested"),
    (gnome("<tile>"), "not valid XML on line 1"),
    (BOMB + gnome("&b;"), "DTD or XML entities"),
    ('<!DOCTYPE m SYSTEM "maps.dtd">' + gnome(""), "DTD"),
    (gnome("&eacute;"), "XML entity"),
    ("<svg/>", "no <map>"),
    ("<map/>" * 201, "201 boards"),
    (mah([[0, [[0, [[0, 10**30]]]]]]), "more than 500 tiles"),
    (mah([[0, [[0, [[0, -2]]]]]]), "a run of -2 tiles"),
    (mah([[0, [[0, [0, 2.5]]]]]), "2.5 where a whole number"),
    (mah([[0, [[0, [0, True]]]]]), "true where a whole number"),
    (mah([[0]]), "[z, rows]"),
    (mah([[0, 1]]), "no list of rows"),
    (mah(None), 'no "map"'),
    ('{"format": "replay"}', 'no "boards"'),
    ('{"boards": [,]}', "not valid JSON at line 1, column 13"),
    ("[" * 100_000, "nested"),
    ("[[" + "9" * 5000 + "]]", "number that is too long"),
    (KMAHJONGG.replace("w8", "w99999999999"), 'width "99999999999"'),
    (KMAHJONGG.replace("d2\n", ""), "no depth"),
    (KMAHJONGG.replace("d2", "d1"), "64 cells, where 8 by 4 by 1 makes 32"),
    (KMAHJONGG.replace("v1.1", "v2.0"), 'version "2.0"'),
    (kyodai(version="9.0"), 'version "9.0"'),
    (kyodai() + "x", "holds 'x'"),
    (KMAHJONGG + " " * 1_000_000, "over 1,000,000 bytes"),
    (" \n", "empty"),
    (b"PK\x03\x04\x00\x00", "not text"),
    ("[KMahjonggLayout]\nName=Cat", "not a layout file"),
]


@pytest.mark.parametrize(("content", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_a_bad_file_is_refused_with_its_cause(saved, content, cause):
    assert cause in refusal(saved(content))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_file_cut_off_anywhere_after_its_opening_says_so(saved, sample, encoding):
    whole = SAMPLES[sample].strip().encode(encoding)
    first = len(SAMPLES[sample][:44].encode(encoding))
    for length in range(first, len(whole), len(whole) // 60 | 1):
        assert "cut off" in refusal(saved(whole[:length])), length


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(saved, sample):
    chance, read = Random(sample), 0
    for _ in range(100):
        content = bytearray(SAMPLES[sample].encode())
        content[chance.randrange(len(content))] = chance.choice(b'019-.[]{}<>"&wd#\n\xff')
        with suppress(LocalError):
            read += bool(read_layouts(saved(content)))
    assert 0 < read < 100


def test_a_folder_and_a_missing_file_are_named_as_such(tmp_path):
    assert "It is a folder" in refusal(tmp_path)
    assert "Cannot read" in refusal(tmp_path / "absent.lay")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_refused_without_waiting_for_it(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "not an ordinary file" in refusal(tmp_path / "pipe")


def test_a_bad_board_is_reported_beside_the_good_ones(saved, capsys):
    path = saved(mah(MAP, [[0, [[0, "x"]]]], PAIR, name=""))
    layouts, [refused] = read_layout_file(path)
    assert [layout.name for layout in layouts] == ["Board 1", "Board 3"]
    assert refused.startswith(f'{path}: "Board 2" is refused. Its map has "x"')
    with pytest.raises(LocalError, match="Board 2"):
        check_layouts(path)
    assert capsys.readouterr().out == "Board 1: 8 tiles\nBoard 3: 2 tiles\n"


def test_checking_a_file_needs_no_pygame(saved):
    script = (
        "import sys; sys.modules['pygame'] = None\n"
        "from mahjong_client.cli import main\n"
        "main(['solitaire', sys.argv[1], '--check'])"
    )
    command = [sys.executable, "-c", script, saved(mah(MAP, name="Terrace"))]
    assert subprocess.check_output(command, text=True) == "Terrace: 8 tiles\n"


def test_the_command_names_a_bad_or_missing_file_before_it_opens_a_window(saved):
    with pytest.raises(SystemExit, match="odd number of tiles"):
        main(["solitaire", str(saved(gnome("<tile/>")))])
    with pytest.raises(SystemExit, match="Name the layout file"):
        main(["solitaire", "--check"])


@pytest.mark.skipif(
    not REAL_FILES.is_dir(),
    reason="other games' layout files are not ours to ship, and none lie beside the checkout",
)
def test_every_board_of_the_real_files_loads_with_its_count():
    expected = defaultdict(list)
    with (REAL_FILES / "counts.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            expected[row["file"]].append((int(row["tiles"]), int(row["layers"])))
    assert expected
    for name, counts in expected.items():
        layouts, refusals = read_layout_file(REAL_FILES / name)
        assert refusals == []
        assert [(len(layout.places), layout.layers) for layout in layouts] == counts, name
