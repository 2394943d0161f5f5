"""Where the bundled sounds are: mono, 16-bit WAV files."""

from pathlib import Path

__all__ = ["SAMPLE_RATE", "sound_path"]

SAMPLE_RATE = 44100


def sound_path(name: str) -> Path:
    return Path(__file__).parent / "sounds" / f"{name}.wav"
