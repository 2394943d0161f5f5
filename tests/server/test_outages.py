"""Time limits stand still through outages. The arithmetic, with no server."""

from hypothesis import given
from hypothesis import strategies as st

from mahjong_server.infra.outages import LAST_MINUTE_MS, RECONNECT_MS, Outage, Outages

seconds = st.integers(0, 200).map(lambda s: s * 1_000)
histories = st.lists(
    st.builds(lambda start, ms: Outage(start, start + ms // 4_000 * 1_000), seconds, seconds),
    max_size=4,
)


def heard_ms(past, since, now):
    return 1_000 * sum(
        not any(each.began_at <= at < each.ended_at + RECONNECT_MS for each in past)
        for at in range(since, now, 1_000)
    )


@given(histories, seconds, seconds.filter(bool))
def test_a_limit_passes_after_just_so_much_time_outside_outages(past, since, limit):
    outages = Outages(past)
    due = outages.postponed(since + limit, since)
    assert (heard_ms(past, since, due - 1_000), heard_ms(past, since, due)) == (
        limit - 1_000,
        limit,
    )
    assert outages.ago(limit, due - 1) < since <= outages.ago(limit, due)


@given(histories, seconds, seconds, st.none() | seconds)
def test_the_sweep_and_the_session_agree_on_what_is_overdue(past, deadline, now, stored_until):
    outages = Outages(past, stored_until)
    assert outages.has_passed(deadline, now) == (deadline <= outages.latest_passed(now))


def test_a_long_limit_is_postponed_only_by_what_falls_in_its_last_minute():
    outages = Outages([Outage(0, 5_000)])
    assert outages.postponed(LAST_MINUTE_MS) == LAST_MINUTE_MS + 5_000 + RECONNECT_MS
    assert outages.postponed(2 * LAST_MINUTE_MS) == 2 * LAST_MINUTE_MS


def test_nothing_passes_that_a_process_may_hold_a_move_for():
    outages = Outages().unsettled_after(5_000)
    assert [outages.has_passed(deadline, 99_000) for deadline in (5_000, 5_001)] == [True, False]
