"""Real mail programs' replies, with a command in place of the typed text and our mail quoted."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest

from games.mail.inbound.process import handle_due_replies
from games.mail.inbound.receive import receive
from tests.mail.inbound.mailer import last_outcome, logged, post
from tests.mail.parsing import samples
from tests.mail.sent import html_of

pytestmark = samples.needs_samples


def addressed(message, sent):
    del message["To"]
    message["To"] = sent.extra_headers["Reply-To"]
    return message


def rewritten(name, subtype, typed, sent):
    part = message_from_bytes(samples.raw(name), policy=policy.default).get_body([subtype])
    if part is None:
        return None
    # The two parts of this one sample were typed differently.
    text = part.get_content().replace("Allo! Follow up MIME!", "Hello")
    first, *others = filter(None, samples.EXPECTED[name]["typed"].splitlines())
    text = text.replace(first, typed, 1)
    for line in others:
        text = text.replace(line, "", 1)
    if subtype == "html":
        ours = re.search(r"<body.*?>(.*)</body>", html_of(sent), re.DOTALL)[1]
        end = re.search(r"</blockquote>|</body>|\Z", text).start()
        text = f"{text[:end]}{ours}{text[end:]}"
    elif quote := re.search(r"(?m)^>(?!:)", text):
        text = text[: quote.start()] + re.sub("(?m)^", "> ", sent.body) + text[quote.start() :]
    else:
        text += f"\n{sent.body}"
    reply = EmailMessage()
    reply["From"] = sent.to[0]
    reply.set_content(text, subtype)
    return addressed(reply, sent).as_bytes()


@pytest.mark.parametrize("name", samples.named("reply"))
def test_exactly_the_typed_command_runs(game, turn_mail, name):
    def run(typed, *subtypes):
        receive(next(filter(None, (rewritten(name, each, typed, turn_mail) for each in subtypes))))
        handle_due_replies()

    for subtypes in (("plain", "html"), ("html", "plain")):
        run("", *subtypes)
        assert (logged(game), last_outcome()) == ([], ("refused", "no_command"))
    run("play R1", "html", "plain")
    assert logged(game) == ["play R1", "draw", "draw"]
    run("discard G5", "plain", "html")
    assert logged(game)[3:] == ["discard G5"]


def test_no_machine_moves_or_is_answered(game, turn_mail):
    for name in samples.named("auto-reply", "bounce"):
        to = f"To: {turn_mail.extra_headers['Reply-To']}\n".encode()
        raw = samples.raw(name).replace(b"\nTo: ", b"\n" + to + b"Cc: ", 1)
        assert all(mail.to == ["ben@example.org"] for mail in post(raw)), name
    assert logged(game) == []
    assert set(game.inbound_mail.values_list("outcome", flat=True)) == {"bounce"}
