"""Searches for a short way to clear a Match board, or else to leave the fewest tiles.

It is a beam search that moves a whole claim at a time:

1. List each chow, pong and kong that the board's tiles could make, with a guess at its distance.
2. Carry the best few into line by A*, round any accidental meld that would strand a tile.
3. Rank the positions reached, and keep the best. The rank adds up:
   - the swaps made so far;
   - the cheapest split of the remaining tiles into melds, in which a tile left over is very dear;
   - how scattered the winds and dragons lie, since each must go as a kong;
   - how full the board will get with tiles that are waiting for partners in the pile;
   - how near the next few good melds are.

The budget counts steps, each the expansion of one position, so a result repeats on any machine.
The search runs on a faster copy of the rules, and every line is replayed through the real ones
before it is reported. Finding no clear does not prove that there is none.
"""

from mahjong_engine.match.solver.solving import Solution, find_clear, replayed, solve

__all__ = ["Solution", "find_clear", "replayed", "solve"]
