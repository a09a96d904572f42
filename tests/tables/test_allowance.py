import pytest

from heatcheck.tables import allowance


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(allowance, "perf_counter", lambda: now[0])
    return now


def requests_until_refused(bucket, clock, seconds_each):
    count = 0
    while bucket.take():
        clock[0] += seconds_each
        bucket.charge_for_time()
        count += 1
    return count


def test_a_seat_gets_a_burst_and_then_its_rate(clock):
    bucket = allowance.Allowance(100)
    assert requests_until_refused(bucket, clock, 0) == 200

    clock[0] += 0.5

    assert requests_until_refused(bucket, clock, 0) == 50


def test_slow_requests_use_it_up_sooner(clock):
    assert requests_until_refused(allowance.Allowance(100), clock, 0.125) == 6


def test_one_very_slow_request_does_not_lock_a_seat_out(clock):
    bucket = allowance.Allowance(100)
    bucket.take()
    clock[0] += 30
    bucket.charge_for_time()

    assert bucket.take()
