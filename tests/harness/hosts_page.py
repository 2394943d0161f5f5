"""The host's page, spoken to as a browser does."""

import html
import re

import httpx


class Browser:
    def __init__(self, server, player=None):
        self.server = server
        self._cookie = {}
        if player:
            kept = player.request("PUT", "/me/cookie").headers["set-cookie"]
            player.server.http.cookies.clear()
            self._cookie = {"Cookie": kept.partition(";")[0]}

    def request(self, method, path, headers=None, **options):
        headers = {"Origin": self.server.url} if headers is None else headers
        url, headers = self.server.url + path, headers | self._cookie
        return httpx.request(method, url, headers=headers, trust_env=False, verify=False, **options)

    def get(self, path, **params):
        return self.request("GET", path, params=params)

    def send(self, path, **form):
        return self.request("POST", path, data=form)

    def confirm(self, path, **form):
        return self.send(path, **form, confirmed="yes")


def told(page):
    """The sentence that says how a form went."""
    return html.unescape(re.search(r'<p role="(?:status|alert)">(.*?)</p>', page.text)[1])


def link_on(page):
    return re.search(r"<code>(http[^<]+#[^<]+)</code>", page.text)[1]
