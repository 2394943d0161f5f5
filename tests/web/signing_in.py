def sign_in(page, site, player):
    """Gives the page's browser this player's cookie."""
    bearer = {"Authorization": f"Bearer {player.token}"}
    assert page.request.put(site.address("/api/v1/me/cookie"), headers=bearer).ok
