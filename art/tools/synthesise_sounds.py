"""Rebuild the game's sounds. The noise is seeded, so every run writes the same files."""

import math
import struct
import wave
from itertools import accumulate
from pathlib import Path
from random import Random

SOUNDS = Path(__file__).parents[1] / "mahjong_art" / "sounds"
RATE = 44100
PEAK_LIMIT = 0.6  # Leaves room for a clack, a chime and a patter to sound together.

# One pentatonic scale, so that cues which overlap in a cascade never clash.
D3, A3, D4, A4 = 146.83, 220.0, 293.66, 440.0
D5, E5, FS5, A5, B5 = 587.33, 659.26, 739.99, 880.0, 987.77
D6, E6, FS6, A6 = 1174.66, 1318.51, 1479.98, 1760.0

Samples = list[float]
# A way an object rings: its frequency ratio, its strength and its share of the ringing time.
Mode = tuple[float, float, float]

TILE = [(0.27, 0.4, 1.0), (0.62, 0.5, 0.9), (1, 1, 1), (1.47, 0.8, 0.7), (2.09, 0.5, 0.5)]
WOOD = [(1.0, 1.0, 1.0), (2.57, 0.3, 0.45), (4.2, 0.1, 0.25)]
CHIME = [(1, 1, 1), (1.003, 0.25, 1), (2, 0.3, 0.6), (3, 0.1, 0.35), (5.4, 0.06, 0.1)]
GONG = [(1, 1, 1), (1.01, 0.4, 1), (2, 0.7, 0.8), (3.02, 0.45, 0.6), (4.47, 0.18, 0.4)]


def strike(modes: list[Mode], pitch: float, seconds: float, attack: float = 0.002) -> Samples:
    """A struck object, whose longest mode falls by 60 dB in `seconds`."""
    times = (index / RATE for index in range(round(seconds * RATE)))
    return [
        min(1, time / attack)
        * sum(
            strength * math.sin(math.tau * pitch * ratio * time) / 1000 ** (time / seconds / share)
            for ratio, strength, share in modes
        )
        for time in times
    ]


def mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Lay (start in seconds, gain, samples) over one another."""
    mixed = [0.0] * max(round(start * RATE) + len(samples) for start, _, samples in parts)
    for start, gain, samples in parts:
        for index, sample in enumerate(samples, round(start * RATE)):
            mixed[index] += gain * sample
    return mixed


def muffle(samples: Samples, cutoff: float) -> Samples:
    step = 1 - math.exp(-math.tau * cutoff / RATE)
    return list(accumulate(samples, lambda level, new: level + step * (new - level), initial=0.0))


def clack(random: Random, pitch: float, seconds: float = 0.06) -> Samples:
    """Two tiles meeting: a crack of noise, then the short ring of hard resin."""
    crack = [random.uniform(-1, 1) * math.exp(-index / 90) for index in range(700)]
    return mix((0, 2.2, muffle(crack, 6000)), (0, 1, strike(TILE, pitch, seconds, 0.0002)))


def chimes(pitches: list[float], gap: float, seconds: float) -> Samples:
    """A run of notes that swells to its last, with a few echoes for a room."""
    notes = [
        (index * gap, 0.6 + 0.4 * (index + 1) / len(pitches), strike(CHIME, pitch, seconds))
        for index, pitch in enumerate(pitches)
    ]
    dry = mix(*notes)
    wet = muffle(dry, 2500)
    return mix((0, 1, dry), (0.043, 0.16, wet), (0.097, 0.11, wet), (0.171, 0.07, wet))


def patter(random: Random) -> Samples:
    starts = (0, 0.027, 0.061, 0.083, 0.124)
    taps = [(at, 1 - 5 * at, clack(random, random.uniform(1150, 1750), 0.05)) for at in starts]
    return muffle(mix(*taps, (0, 0.8, strike(WOOD, 190, 0.09))), 1800)


def stamp(random: Random) -> Samples:
    """Two tiles meeting, and a seal coming down on them."""
    ring = chimes([A5, D6], 0.04, 0.35)
    return mix((0, 0.6, clack(random, 2250)), (0.04, 1, strike(WOOD, D3, 0.14)), (0.04, 0.5, ring))


def wash(random: Random) -> Samples:
    """Many tiles stirred on the felt, swelling and dying away."""
    starts = [random.uniform(0, 0.7) for _ in range(36)]
    knocks = [
        (at, 0.2 + math.sin(math.pi * at / 0.7), clack(random, random.uniform(1400, 2800), 0.05))
        for at in starts
    ]
    return muffle(mix(*knocks), 3200)


def compose(random: Random) -> dict[str, tuple[float, Samples]]:
    """Each cue's loudness in dBFS, and its samples."""
    swap = mix((0, 1, clack(random, 2250, 0.07)), (0.032, 0.5, clack(random, 2600)))
    denied = mix((0, 1, strike(WOOD, D4, 0.14)), (0.085, 1, strike(WOOD, A3, 0.2)))
    pong = mix((0, 1, chimes([D5, A5, B5, D6], 0.05, 0.8)), (0, 0.4, strike(CHIME, D4, 0.7)))
    kong = mix(
        (0, 1, chimes([D5, FS5, A5, D6, E6, A6], 0.05, 1.1)),
        (0, 0.6, strike(GONG, D3, 1.6, 0.012)),
    )
    go = mix((0, 1, chimes([A5, D6], 0, 0.7)), (0, 0.7, strike(WOOD, D5, 0.25)))
    finish = mix(
        (0, 0.8, chimes([A4, D5, E5, FS5, A5, B5], 0.085, 0.8)),
        (0.56, 0.7, chimes([D5, A5, D6, FS6], 0.018, 1.8)),
        (0.56, 0.7, strike(GONG, D3, 2.2, 0.015)),
    )
    return {
        "select": (-28, clack(random, 2900, 0.04)),
        "swap": (-22, swap),
        "chow": (-19, chimes([D5, FS5, A5], 0.05, 0.6)),
        "pong": (-17.5, pong),
        "kong": (-15.5, kong),
        "land": (-29, patter(random)),
        "denied": (-21, denied),
        "tick": (-21, strike(WOOD, A5, 0.16, 0.0006)),
        "go": (-16, go),
        "finish": (-15.5, finish),
        "click": (-29, strike(WOOD, E6, 0.045, 0.0005)),
        "match": (-20, stamp(random)),
        "shuffle": (-24, wash(random)),
        "discard": (-22, mix((0, 1, clack(random, 1700, 0.08)), (0, 1, strike(WOOD, A3, 0.08)))),
        "turn": (-23, chimes([A5, E6], 0.09, 0.4)),
    }


def master(samples: Samples, decibels: float) -> Samples:
    """Fade both ends to silence, and bring the loudest 50 ms to `decibels` RMS."""
    last = len(samples) - 1
    faded = [value * min(1, at / 8, (last - at) / 400) for at, value in enumerate(samples)]
    window = RATE // 20
    energy = max(math.hypot(*faded[start : start + window]) for start in range(0, last, 100))
    gain = min(10 ** (decibels / 20) * window**0.5 / energy, PEAK_LIMIT / max(map(abs, faded)))
    return [gain * value for value in faded]


def main() -> None:
    for name, (decibels, samples) in compose(Random(136)).items():
        levels = [round(32767 * value) for value in master(samples, decibels)]
        with wave.open(str(SOUNDS / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, len(levels), "NONE", ""))
            file.writeframes(struct.pack(f"{len(levels)}h", *levels))


if __name__ == "__main__":
    main()
