import pytest

from games.mail.parsing.auto_replies import Kind
from games.mail.parsing.message import read_message
from tests.mail.parsing import samples

pytestmark = samples.needs_samples

NOT_PERMANENT = {
    "sisimai/lhost-gmx-01.eml": Kind.MAILBOX_FULL,
    "sisimai/lhost-gmail-06.eml": Kind.MAILBOX_FULL,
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
    assert read_message(samples.raw(name)).kind is NOT_PERMANENT.get(name, Kind.PERMANENT_BOUNCE)
