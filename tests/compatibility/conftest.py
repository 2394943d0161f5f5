import pytest

from tests.compatibility.record import RELEASES


@pytest.fixture(params=sorted(RELEASES.glob("*.*.*")), ids=lambda folder: folder.name)
def release(request):
    """The folder of one release's recorded formats."""
    return request.param
