import json
import re
from statistics import mean

import pytest

from games.mail.parsing.auto_replies import Kind
from games.mail.parsing.failures import Verdict
from games.mail.parsing.message import read_message
from tests.mail.parsing import samples

pytestmark = samples.needs_samples

NOT_GONE = {
    "sisimai/lhost-einsundeins-02.eml": Verdict.OURS,  # too large
    "sisimai/lhost-gmail-06.eml": Verdict.LATER,  # full
    "sisimai/lhost-gmx-01.eml": Verdict.LATER,  # full
    "sisimai/lhost-gmx-04.eml": Verdict.LATER,  # timed out
}


@pytest.mark.parametrize("name", samples.named("reply"))
def test_a_reply_is_cut_down_to_what_was_typed(name):
    incoming = read_message(samples.raw(name))
    lines = [line for passage in incoming.passages for line in passage]
    assert lines == [line for line in samples.EXPECTED[name]["typed"].splitlines() if line]


@pytest.mark.parametrize("name", samples.named("auto-reply"))
def test_auto_replies(name):
    assert read_message(samples.raw(name)).kind is Kind.AUTOMATIC


@pytest.mark.parametrize("name", samples.named("bounce"))
def test_bounces(name):
    verdict = read_message(samples.raw(name)).failure.verdict
    assert verdict is NOT_GONE.get(name, Verdict.GONE)


@pytest.mark.skipif(not samples.BOUNCES.exists(), reason="the labelled bounces are absent")
def test_real_bounces_switch_off_few_living_addresses_and_most_dead_ones():
    goes_off = {"alive": [], "dead": []}
    for name, label in json.loads((samples.BOUNCES / "expected.json").read_text()).items():
        raw = (samples.BOUNCES / name).read_bytes()
        incoming = read_message(re.sub(rb"(?im)^return-path:.*\n", b"", raw))
        assert incoming.kind is not Kind.HUMAN, name
        failure = incoming.failure
        goes_off[label["address"]].append(bool(failure) and failure.verdict is Verdict.GONE)
    assert mean(goes_off["alive"]) <= 0.03
    assert mean(goes_off["dead"]) >= 0.85
