import pytest

from mahjong_client.api import BadAddress
from mahjong_client.api.address import server_url


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("host:8000", "http://host:8000"),
        (" HTTP://Host:8000/ \n", "http://host:8000"),
        ("192.168.1.5", "http://192.168.1.5"),
        ("[::1]:8000", "http://[::1]:8000"),
        ("den.local", "http://den.local"),
        ("example.org", "https://example.org"),
        ("example.org:443", "https://example.org"),
        ("example.org:80/", "http://example.org"),
        ("https://example.org/Mahjong/?x=1#top", "https://example.org/Mahjong"),
        ("wss://example.org/mahjong/api/v1/", "https://example.org/mahjong"),
        ("host：８０００", "http://host:8000"),
    ],
)
def test_an_address_may_be_typed_as_people_do(typed, url):
    assert server_url(typed) == url == server_url(url)


@pytest.mark.parametrize(
    "typed",
    ["", "http://", "two words", "ftp://host", "host:port", "host:99999", "a..b", "me@host"],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadAddress):
        server_url(typed)
