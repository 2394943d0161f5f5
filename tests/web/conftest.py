import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.crowd import fill
from benchmarks.fingers import PHONE
from tests.harness.servers import ThreadServer
from tests.harness.tables import hurry, look_often
from tests.harness.waiting import missing

SUB_PATH = "/mahjong"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
HOME_NETWORK = ["--host-resolver-rules=MAP lan.test 127.0.0.1", "--no-proxy-server"]
"""`lan.test` is loopback, but as insecure an origin as a computer on a home network."""


class Site(ThreadServer):
    def address(self, path):
        return f"{self.url}{SUB_PATH}{path}"

    def page(self, path, **params):
        return self.http.get(self.url + path, params=params or None)


@pytest.fixture
def start_site(sqlite_url, clock, running):
    """Under a sub-path, where a link that forgets it is caught."""
    settings = {"database_url": sqlite_url, "review_rate": 0, "root_path": SUB_PATH}
    return lambda port=0: running(Site(clock, port, **settings))


@pytest.fixture
def site(start_site):
    return start_site()


@pytest.fixture
def crowded_site(sqlite_url, clock, start_site):
    """Sixty players, on Monday 2 March and the two days before."""
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(asyncio.run, fill(sqlite_url, 60, 2, clock(), UTC)).result()
    return start_site()


class Visit:
    """A tab that notes every console error, and every request that leaves the site's path."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        self.requests = []
        self.home = None
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: self.requests.append("http" + socket.url[2:]))

    def open(self, site, path):
        self.home = site.address("/")
        self.page.goto(site.address(path))
        return self.page

    def keep_the_coach_waiting(self):
        """The request is never sent, which shows that nothing waits for it, and saves a search."""
        self.page.route("**/coaching", lambda _: None)

    def excuse(self, *texts):
        """Chromium logs each refusal and lost connection, even one that the test asked for."""
        self.errors[:] = [error for error in self.errors if not any(t in error for t in texts)]


@pytest.fixture(scope="module")
def _browser():
    """While Playwright's event loop lives, no test in the module can call asyncio.run."""
    # The shell is the same browser without its own windows, and opens a tab far more cheaply.
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        missing("chromium is not on the PATH")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE + HOME_NETWORK)
        yield browser
        browser.close()


@pytest.fixture
def visit(_browser):
    """Name it after the site, so that the tab closes before the server does."""
    with _browser.new_context(timezone_id="Europe/Paris") as context:
        visit = Visit(context.new_page())
        yield visit
    assert visit.errors == []
    assert [url for url in visit.requests if not url.startswith(visit.home)] == []


@pytest.fixture
def phone(_browser):
    """A visit with a touch screen."""
    with _browser.new_context(**PHONE) as context:
        visit = Visit(context.new_page())
        yield visit
    assert visit.errors == []


@pytest.fixture
def small_phone(_browser):
    with _browser.new_context(**PHONE | {"viewport": {"width": 320, "height": 568}}) as context:
        yield (visit := Visit(context.new_page()))
    assert visit.errors == []


@pytest.fixture
def hurried_tables(monkeypatch):
    hurry(monkeypatch)
    look_often(monkeypatch)
    monkeypatch.setattr("mahjong_client.games.table.animation.CALL_MS", 0)
