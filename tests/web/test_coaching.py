"""A solitaire replay and its coach, in a real browser."""

from playwright.sync_api import expect

from mahjong_engine.solitaire.moves import pair_taken_by
from tests.web.solitaire import SOLITAIRE, clear_daily, clearing_moves, daily_table

READ_TABLE = """tiles => tiles.map(tile => tile.hidden ? null : tile.src.match(/(..)\\.svg$/)[1])"""
READ_MARKED = "tiles => tiles.flatMap((tile, place) => tile.matches('.next') ? [place] : [])"


def test_the_coach_leads_to_a_position_in_a_run_that_only_a_token_may_see(site, clock, visit):
    clear_daily(site.join("<i>Leader</i>"), clock, 5_000)
    player = site.join("Pupil")
    run = daily_table(player)
    first, second, third, *rest = clearing_moves(run)
    with player.stream(run) as stream:
        waits = [(0, first), (0, "pause"), (60_000, "resume"), (500, second), (7_000, third)]
        for seq, (ms, move) in enumerate(waits, 1):
            clock.advance(ms)
            stream.move(seq, move)
        stream.burst(rest, first_seq=6)
        stream.until("result")

    page = visit.open(site, f"/runs/{run['id']}")
    page.get_by_label("Name").fill(player.name)
    page.get_by_label("Recovery code").fill(player.recovery_code)
    page.keyboard.press("Enter")
    expect(page.locator("#pauses .jump")).to_have_text(["Before move 57.0 s"])
    expect(page.locator("#pace-keys")).to_contain_text("<i>Leader</i>, the leader")
    expect(page.locator("#pace-chart path")).to_have_count(3)
    tiles = page.locator(".solitaire-board img")
    assert tiles.evaluate_all(READ_TABLE) == run["deal"]["faces"]

    page.get_by_role("button", name="Before move 5").click()
    expect(page.locator("#clock")).to_have_text("0:00.5")
    state = SOLITAIRE.start(run["deal"]).play(first).play(second)
    assert tiles.evaluate_all(READ_TABLE) == list(state.faces)
    assert tiles.evaluate_all(READ_MARKED) == sorted(pair_taken_by(third))

    page.get_by_text("Try again from here").click()
    command = f"mahjong-race --server {site.address('')} retry {run['id']} 5"
    expect(page.locator("#pauses code")).to_have_text(command)
    page.get_by_role("button", name="Copy the command").click()
    expect(page.get_by_role("status")).to_have_text("Copied")
    assert player.post(f"/runs/{run['id']}/retries", move=5).json()["moves"] == [first, second]
    visit.excuse("status of 403")
