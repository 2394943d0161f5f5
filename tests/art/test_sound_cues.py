import os
import struct
import subprocess
import sys
import wave

import pygame
import pytest

from mahjong_art.sound_files import sound_path
from mahjong_client.render.sound import Cue, Sounds

PLAY_EVERYTHING = """
from mahjong_client.render.sound import Cue, Sounds
sounds = Sounds(enabled=True)
for cue in Cue:
    sounds.play(cue)
assert sounds.available is False
"""


@pytest.mark.parametrize(
    ("driver", "prelude"),
    [("absent", ""), ("dummy", "import sys; sys.modules['pygame.mixer'] = None")],
    ids=["no device", "no mixer"],
)
def test_a_machine_without_audio_is_silent(driver, prelude):
    environment = os.environ | {"SDL_AUDIODRIVER": driver}
    subprocess.run([sys.executable, "-c", prelude + PLAY_EVERYTHING], env=environment, check=True)


def test_a_cue_plays_in_the_background_only_while_enabled():
    sounds = Sounds(enabled=False)
    pygame.mixer.stop()
    sounds.play(Cue.FINISH)
    assert not pygame.mixer.get_busy()
    sounds.enabled = True
    sounds.play(Cue.FINISH)
    assert pygame.mixer.get_busy()
    pygame.mixer.stop()


@pytest.mark.parametrize("cue", Cue)
def test_a_cue_is_audible_has_headroom_and_ends_without_a_click(cue):
    with wave.open(str(sound_path(cue.value))) as file:
        length = file.getnframes()
        samples = struct.unpack(f"{length}h", file.readframes(length))
    assert 3000 < max(map(abs, samples)) < 20000
    assert samples[0] == 0
    assert max(map(abs, samples[-20:])) < 10
