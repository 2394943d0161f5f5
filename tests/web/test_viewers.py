"""Pages that depend on who asks, and QR codes, without a browser."""

import io

import pygame

from tests.harness.scanning import scanned


def test_after_midnight_only_someone_still_playing_is_told_to_finish(site, clock):
    leader, late, absent = map(site.join, ["Leader", "Late", "Absent"])
    leader.play(run := leader.daily(), clock, 60_000)

    def told_to_finish(player):
        cookie = player.request("PUT", "/me/cookie").headers["set-cookie"].partition(";")[0]
        site.http.cookies.clear()
        page = site.http.get(site.address(f"/runs/{run['id']}"), headers={"Cookie": cookie})
        refusal = player.get(f"/runs/{run['id']}")
        assert page.status_code == refusal.status_code == 403
        return {"your own ranked run" in answer.text for answer in (page, refusal)}

    assert told_to_finish(absent) == {True}
    clock.set(f"{run['day']}T23:59:30Z")
    late.daily()
    clock.advance(60_000)
    assert (told_to_finish(absent), told_to_finish(late)) == ({False}, {True})


def test_a_qr_code_opens_a_path_of_this_site(site):
    drawing = site.http.get(site.address("/qr.svg"), params={"path": "/rooms/BCDFGH"}).content
    picture = pygame.image.load_sized_svg(io.BytesIO(drawing), (370, 370))
    assert scanned(picture) == [site.address("/rooms/BCDFGH")]
    for path in ("", "https://elsewhere.test", "@elsewhere.test", "/a b", "/" + "x" * 3_000):
        assert site.http.get(site.address("/qr.svg"), params={"path": path}).status_code == 422
