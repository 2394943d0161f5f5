"""Reading the site without a browser."""

import re
from html import unescape


def crawl(site, start):
    """Every answer that can be reached by links and redirects, by its address."""
    found, waiting = {}, [start]
    while waiting:
        if (address := waiting.pop()) not in found:
            found[address] = answer = site.page(address)
            if answer.is_redirect:
                waiting.append(answer.headers["location"])
            elif _is_page(answer):
                links = re.findall(r' (?:href|src|action)="([^"#][^"]*)"', answer.text)
                waiting += map(unescape, links)
    return found


def pages_among(found):
    return [answer for answer in found.values() if _is_page(answer)]


def _is_page(answer):
    return not answer.is_redirect and answer.headers["content-type"].startswith("text/html")


def words_of(page):
    assert page.status_code == 200
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.text)).split())


def signed(number):
    return f"{number:+}".replace("-", "−") if number else "0"
