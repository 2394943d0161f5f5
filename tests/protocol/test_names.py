import sys
import unicodedata

import pytest

from mahjong_protocol.names import clean_name, name_key, search_key


def flag(region):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


@pytest.mark.parametrize(
    "spellings",
    [
        ["Mei Lin", "Mei  Lin", "Mei\xa0Lin", "Mei Lin\u3164", "\u2800Mei\u3000\u2009Lin"],
        ["Mei Lin", "Mei\u3164Lin", "Mei \ufe0f Lin", "M\u180bei Lin\u17b4", "Mei Lin \u200d"],
        ["Mei", "Ｍｅｉ", "𝐌𝐞𝐢", "Mei\U0001d159", "Me\u2065i"],
        ["İPEK", "ipek", "IPEK", "İpek", "I\u0307pek"],
        ["Işık", "IŞIK", "ışık"],
        ["ΟΔΥΣΣΕΥΣ", "οδυσσευς"],
        ["O'Neil-Day", "O’Neil‑Day"],
        ["❤\ufe0f", "❤"],
    ],
    ids=ascii,
)
def test_spellings_that_read_alike_are_one_name(spellings):
    assert len({name_key(clean_name(spelling)) for spelling in spellings}) == 1


def test_names_that_read_differently_are_different():
    names = ["Zoe", "Zoë", "Zoé", "Zo e", "Żoe", "Zøe", "か", "が", "कमल", "कमाल", "👍", "👍🏽"]
    names += ["🏴", "🏴\u200d☠\ufe0f", "🇬🇧", "1", "1\ufe0f\u20e3"]
    names += map(flag, ["gbsct", "gbeng", "gbwls"])
    assert [clean_name(name) for name in names] == names
    assert len(set(map(name_key, names))) == len(names)


def test_a_new_name_is_stored_with_plain_single_spaces():
    assert clean_name("\u3164Mei\xa0 \u2800Lin\uffa0") == "Mei Lin"


@pytest.mark.parametrize("name", [flag("hidden"), flag("gbsct")[:-1], "a" + flag("gbsct")[1:]])
def test_tags_that_spell_no_flag_are_refused(name):
    with pytest.raises(ValueError, match="control"):
        clean_name(name)


@pytest.mark.parametrize("name", ["\u2065", "\U0001d159", "\ufffc\u200d", "\U000e0fff \u0301"])
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(ValueError, match="at least one"):
        clean_name(name)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "ZOE"),
        ("Đặng Thị", "dang  thi"),
        ("Søren Łæ", "soren lae"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("Пётр", "петр"),
        ("مُحَمَّد", "محمد"),
    ],
)
def test_a_search_ignores_accents_and_case(name, typed):
    assert search_key(name) == search_key(typed)


def test_a_search_keeps_syllables_whole():
    assert search_key("하") not in search_key("한")


@pytest.mark.slow
def test_keys_agree_with_unicodes_data_on_every_character():
    import regex

    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    for unseen in regex.findall(r"[\p{Default_Ignorable_Code_Point}\p{White_Space}]", everything):
        assert name_key(f"{unseen}Mei {unseen}Lin{unseen}") == "mei lin", ascii(unseen)
    for letter in everything:
        if unicodedata.category(letter) in ("Lu", "Ll", "Lt"):
            casings = letter, letter.upper(), letter.lower(), letter.title(), name_key(letter)
            assert len(set(map(name_key, casings))) == 1, ascii(letter)
