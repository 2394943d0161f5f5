"""The board under fingers, on screens of every shape."""

import pytest
from playwright.sync_api import expect

from benchmarks.fingers import Fingers
from tests.harness.waiting import eventually
from tests.web.playing import MOVES, PRACTICE, START, after, shows

pytestmark = pytest.mark.slow

SCREENS = [(320, 568), (390, 844), (390, 664), (844, 390), (568, 320), (1280, 800)]
DISTURBANCE = """() => [
    visualViewport.scale, scrollY, document.querySelector(".play-screen").scrollTop,
    getSelection().toString(), performance.getEntriesByType("navigation")[0].type,
]"""
EDGES = """parts => parts.map(part => part.getBoundingClientRect()).reduce(
    ([left, top, right, bottom], box) => [Math.min(left, box.left), Math.min(top, box.top),
        Math.max(right, box.right), Math.max(bottom, box.bottom)], [1e9, 1e9, 0, 0])"""
SPY_ON_SOUND = """
    played = 0;
    const {start} = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        played++;
        window.audio = this.context;
        start.call(this, when);
    };
"""


def test_fingers_on_the_board_neither_zoom_scroll_nor_select_but_zoom_elsewhere(site, phone):
    page = phone.open(site, PRACTICE)
    fingers, devtools = Fingers(page), page.context.new_cdp_session(page)

    def gesture(name, at, **options):
        devtools.send(
            f"Input.synthesize{name}Gesture", at | options | {"gestureSourceType": "touch"}
        )

    def spread(at):
        reaches = range(10, 90, 10)
        for kind, reach in zip(["Start", *["Move"] * 7], reaches, strict=True):
            fingers.touch(kind, *({"x": at["x"] + way * reach, "y": at["y"]} for way in (-1, 1)))
        fingers.touch("End")

    centre = fingers.centres["d3"]
    gesture("Tap", centre, tapCount=2)
    gesture("Tap", centre, duration=900)
    spread(centre)
    shows(page, START)
    fingers.drag("a5", "a4", "a3", "a2", "a1")
    expect(page.locator(".play-time")).to_contain_text("4 moves")
    assert page.evaluate(DISTURBANCE) == [1, 0, 0, "", "navigate"]
    assert page.evaluate("getComputedStyle(document.documentElement).overscrollBehaviorY") == "none"
    spread({"x": 195, "y": 90})
    page.wait_for_function("() => visualViewport.scale > 1")


def test_a_second_finger_a_rotation_or_a_cancelled_touch_strands_no_tile(site, phone):
    page = phone.open(site, PRACTICE)
    for interruption in ["finger", "cancel", "rotation"]:
        fingers = Fingers(page)
        start, far = fingers.centres["a1"], fingers.centres["d1"]
        leaning = start | {"x": start["x"] + 20}
        fingers.touch("Start", start)
        fingers.touch("Move", leaning)
        expect(page.locator("[data-cell=a1]")).to_have_attribute("aria-pressed", "true")
        if interruption == "cancel":
            fingers.touch("Cancel")
        else:
            if interruption == "finger":
                fingers.touch("Start", leaning, fingers.centres["b1"])
            else:
                page.set_viewport_size({"width": 844, "height": 390})
            expect(page.locator("[data-cell][aria-pressed]")).to_have_count(0)
            fingers.touch("Move", far)
            fingers.touch("End")
        expect(page.locator("[data-cell][aria-pressed]")).to_have_count(0)
        shows(page, START)
    Fingers(page).swipe(*MOVES[:2])
    shows(page, after(2))


def test_moves_are_taken_while_tiles_still_fall(site, phone):
    page = phone.open(site, PRACTICE)
    fingers, devtools = Fingers(page), page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    fingers.swipe(*MOVES[:12])
    shows(page, after(12))
    expect(page.locator(".passing .claim").nth(1)).to_be_attached()
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    page.wait_for_function("() => !document.getAnimations().length")
    expect(page.locator(".passing > *")).to_have_count(0)


def test_the_board_and_its_buttons_fit_every_screen_clear_of_a_notch(site, phone):
    page = phone.open(site, PRACTICE)
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    devtools = page.context.new_cdp_session(page)
    parts = page.locator(".play-screen :is(button, a, strong):visible")
    for width, height in SCREENS:
        side, top, bottom = (44, 0, 21) if width > height else (0, 47, 34)
        insets = {"left": side, "right": side, "top": top, "bottom": bottom}
        devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
        page.set_viewport_size({"width": width, "height": height})
        for text_size in ["100%", "200%"]:
            page.evaluate("size => { document.documentElement.style.fontSize = size }", text_size)
            left, upper, right, lower = parts.evaluate_all(EDGES)
            clearances = left - side, upper - top, width - side - right, height - bottom - lower
            assert min(clearances) >= 0, (width, height, text_size, clearances)
            assert page.locator("[data-cell=a1]").bounding_box()["width"] >= 28


def test_sound_resumes_at_a_touch_and_can_be_muted_and_play_goes_on_without_it(site, phone):
    phone.page.add_init_script(SPY_ON_SOUND)
    page = phone.open(site, PRACTICE)
    fingers = Fingers(page)

    def is_heard():
        before = page.evaluate("played")
        fingers.tap("a1")
        return page.evaluate("played") > before

    eventually(is_heard)
    page.evaluate("audio.suspend()")  # As a call does.
    eventually(is_heard)
    page.get_by_role("button", name="Sound").tap()
    assert not is_heard()
    assert not is_heard()

    page.add_init_script("AudioContext = undefined")
    page.reload()
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    page.get_by_role("button", name="Sound").tap()
    Fingers(page).swipe(*MOVES[:2])
    shows(page, after(2))


def test_a_mouse_drags_and_clicks_and_its_other_button_does_nothing(site, visit):
    page = visit.open(site, PRACTICE)
    centres = Fingers(page).centres
    for button in ["right", "left"]:
        page.mouse.move(**centres["g1"])
        page.mouse.down(button=button)
        page.mouse.move(**centres["e1"], steps=4)
        page.mouse.up(button=button)
    for cell in ["a1", "a2"]:
        page.mouse.click(**centres[cell])
    shows(page, START.play("g1f1").play("f1e1").play("a1a2"))
