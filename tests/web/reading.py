"""Reading the site without a browser."""

import re
from html import unescape


def crawl(site, start):
    """Every answer that can be reached by links, by its address."""
    found, waiting = {}, [start]
    while waiting:
        if (address := waiting.pop()) not in found:
            found[address] = answer = site.page(address)
            if answer.headers["content-type"].startswith("text/html"):
                links = re.findall(r' (?:href|src|action)="([^"#][^"]*)"', answer.text)
                waiting += map(unescape, links)
    return found


def pages_among(found):
    return [answer for answer in found.values() if "text/html" in answer.headers["content-type"]]


def words_of(page):
    assert page.status_code == 200
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.text)).split())


def signed(number):
    return f"{number:+}".replace("-", "−") if number else "0"
