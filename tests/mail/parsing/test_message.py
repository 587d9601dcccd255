"""Mail as it really comes."""

import base64
import quopri

import pytest

from accounts.addresses import same_mailbox
from games.mail.outbound.compose import MASTHEAD
from games.mail.parsing import mime
from games.mail.parsing.auto_replies import Kind
from games.mail.parsing.failures import Verdict
from games.mail.parsing.message import read_message

OLD, NEW = "m" + "a" * 25, "m" + "b" * 25
TYPED = "wirf grün 5 ab"
OURS = "Du bist dran. Antworte etwa so:\nlege rot 1"
MARKED = "> Du bist dran. Antworte etwa so:\n> lege rot 1"


def mail(body="", headers="", sender="Erna <erna@example.org>"):
    head = "\n".join([f"From: {sender}", *headers.splitlines()])
    return f"{head}\n\n".encode() + (body if isinstance(body, bytes) else body.encode())


def multipart(subtype, *parts):
    body = "".join(f"--cut\n{part}\n" for part in parts) + "--cut--\n"
    return mail(body, f"Content-Type: multipart/{subtype}; boundary=cut")


def typed(raw):
    return [line for passage in read_message(raw).passages for line in passage]


@pytest.mark.parametrize(
    "raw",
    [
        mail(TYPED),
        mail(TYPED).replace(b"\n", b"\r\n"),
        b"From erna@example.org Fri Dec 25 08:00:00 2026\n" + mail(TYPED),
        mail("\ufeffwirf\u00a0grün\u202f5 ab"),
        mail(TYPED, "Content-Type: text/plain; charset=iso-8859-1"),
        mail(TYPED.encode("latin-1"), "Content-Type: text/plain; charset=utf-8"),
        mail(TYPED.encode("latin-1"), "Content-Type: text/plain; charset=x-unheard-of"),
        mail(TYPED.encode("mac-roman"), 'Content-Type: text/plain; charset="macintosh"'),
        mail(TYPED.encode("utf-7"), "Content-Type: text/plain; charset=utf-7"),
        mail(base64.b64encode(TYPED.encode("utf-16")), "Content-Transfer-Encoding: BASE64 "),
        mail(quopri.encodestring(TYPED.encode()), "Content-Transfer-Encoding: quoted-printable"),
        mail("wirf grün \n5 ab\n-- \nErna", "Content-Type: text/plain; format=flowed"),
        mail("wirf gr \nün 5 ab", "Content-Type: text/plain; format=flowed; delsp=yes"),
        mail(
            "<style>p {}</style><p>wirf <b>gr&uuml;n</b>&nbsp;<s>4</s>\n5 ab</p><![if x]>"
            "<blockquote><table><tr><td>lege rot 1</td></tr></table></blockquote>",
            "Content-Type: text/html",
        ),
        multipart("alternative", "\n ", f"Content-Type: text/html\n\n{TYPED}"),
        multipart(
            "mixed",
            "Content-Type: image/png\n\nxyz",
            f"\n{TYPED}",
            "Content-Disposition: attachment; filename=a.txt\n\nlege rot 1",
            "Content-Type: message/rfc822\n\nFrom: a@example.org\n\nlege rot 1",
        ),
    ],
)
def test_encodings_and_structures(raw):
    assert typed(raw) == [TYPED]


@pytest.mark.parametrize(
    "frame",
    [
        f"{{}}\nAm 25.12.2026 um 08:00 schrieb Spiel <play@example.org>:\n{MARKED}",
        f"{{}}\n\nOn Fri, Dec 25, 2026 at 8:00 AM Game <\nplay@example.org> wrote:\n\n{OURS}",
        f"{{}}\n\nSpiel <play@example.org> hat am 25.12.2026 08:00 CET geschrieben:\n{OURS}",
        f"{{}}\n\nGesendet: Freitag, 25. Dezember 2026\nVon: Spiel\nAn: Erna\n\n{OURS}",
        f"{{}}\n-----Ursprüngliche Nachricht-----\n{OURS}",
        f"{{}}\n\n---------- Forwarded message ---------\nFrom: Game\n\n{OURS}",
        f"{{}}\n\nAnfang der weitergeleiteten Nachricht:\n\n{OURS}",
        f"{{}}\n{MASTHEAD}\n{OURS}",
        f"{{}}\n\nVon meinem iPad gesendet\n\n{MARKED}",
        f"Am 25.12.26 um 08:00 schrieb Spiel:\n{MARKED}\n\n{{}}\n-- \nlege rot 2",
        f"-----Original-Nachricht-----\nVon: Spiel\nAn: Erna\n\n{MARKED}\n{{}}",
        f"{{}}\n> {'Du bist dran. ' * 4}Antworte etwa so:\nlege rot 1\n> Viel Spaß",
    ],
)
def test_only_typed_text_is_kept(frame):
    assert typed(mail(frame.format(TYPED))) == [TYPED]
    assert typed(mail(frame.format(""))) == []


@pytest.mark.parametrize(
    ("header", "sender"),
    [
        ("erna@example.org (Erna)", "erna@example.org"),
        ("Müller, Erna <erna@example.org>", "erna@example.org"),
        ('"<ada@example.org>" <erna@example.org>', "erna@example.org"),
        ("<ada@example.org>, <erna@example.org>", ""),
        ("ada@example.org\nFrom: erna@example.org", ""),
    ],
)
def test_sender(header, sender):
    assert read_message(mail(sender=header)).sender == sender


def test_one_mailbox_has_several_spellings():
    assert same_mailbox("Erna@GoogleMail.com", "erna@gmail.com")
    assert not same_mailbox("erna@example.org", "erna@gmail.com")


@pytest.mark.parametrize(
    ("headers", "tokens"),
    [
        (f"To: PLAY+{NEW.upper()}@EXAMPLE.ORG", (NEW,)),
        (f"Subject: =?utf-8?q?Gr=C3=BCn_[{NEW[:9]}?=\n =?utf-8?q?{NEW[9:]}]?=", (NEW,)),
        (f"In-Reply-To: <{NEW}@example.org>", (NEW,)),
        (f"References: <{OLD}@example.org>\n <{NEW}@example.org>", (NEW, OLD)),
        (f"To: play+{NEW}x@example.org", ()),
    ],
)
def test_tokens(headers, tokens):
    assert read_message(mail(f"quoted: {OLD}", headers)).tokens == tokens


def test_the_envelope_may_hold_the_token():
    assert read_message(mail(), recipient=f"play+{NEW}@example.org").tokens == (NEW,)


@pytest.mark.parametrize("identity", ["Message-ID: <{}@example.org>", "Date: {} Dec 2026 08:00"])
def test_a_second_delivery_has_the_same_fingerprint(identity):
    first, again, other = (
        read_message(mail(TYPED, f"Received: by {server}\n{identity.format(number)}")).fingerprint
        for server, number in (("a", 1), ("b", 1), ("a", 2))
    )
    assert first == again != other


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied",
        "Return-Path: <>",
        "Precedence: bulk",
        "X-Autoreply: yes",
        "Subject: Automatische Antwort: Du bist dran",
        "Subject: =?utf-8?q?Abwesenheitsnotiz?=",
        "Subject: Out of Office",
        "Content-Type: multipart/report; report-type=disposition-notification",
    ],
)
def test_machine_mail_has_no_typed_text(header):
    incoming = read_message(mail("draw", header))
    assert (incoming.kind, incoming.passages) == (Kind.AUTOMATIC, ())


@pytest.mark.parametrize("header", ["Auto-Submitted: no", "Subject: Re: Abwesend: Ben"])
def test_people_are_not_taken_for_machines(header):
    assert read_message(mail("550 5.1.1 user unknown", header)).kind is Kind.HUMAN


@pytest.mark.parametrize(
    ("action", "status", "verdict"),
    [
        ("failed", "5.1.1", Verdict.GONE),
        ("failed", "5.2.2", Verdict.LATER),
        ("failed", "4.4.7", Verdict.LATER),
        ("delayed", "4.4.1", Verdict.LATER),
        ("delivered", "2.0.0", None),
    ],
)
def test_delivery_reports(action, status, verdict):
    incoming = read_message(
        multipart(
            "report; report-type=delivery-status",
            "\nA report about your mail.",
            f"Content-Type: message/delivery-status\n\nAction: {action}\nStatus: {status}",
            f"Content-Type: message/rfc822\n\nMessage-ID: <{NEW}@example.org>\n"
            f"References: <{OLD}@example.org>\n\nBen says: my mailbox is full",
        )
    )
    assert (incoming.failure and incoming.failure.verdict) is verdict
    assert incoming.kind is (Kind.BOUNCE if verdict else Kind.AUTOMATIC)
    assert incoming.tokens == ((NEW,) if verdict else ())


def nested(depth):
    levels = (f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(depth))
    return f"{''.join(levels)}\ndraw".encode()


@pytest.mark.parametrize(
    "make",
    [
        lambda: mail(b"x" * mime.MAX_BYTES),
        lambda: mail(b"\n" * mime.MAX_LINES),
        lambda: mail(headers="To: " + "x" * (mime.MAX_HEADER_CHARS + 1)),
        lambda: multipart("mixed", *["\nx"] * mime.MAX_PARTS),
        lambda: nested(mime.MAX_DEPTH + 1),
        lambda: nested(5000),
        lambda: mail(headers="To: x\n" * mime.MAX_HEADERS),
        lambda: b"Content-Type: message/rfc822\n\n" * 5000,
    ],
)
def test_limits(make):
    with pytest.raises(mime.OverLimit):
        read_message(make())


def test_mail_at_the_limit_is_read():
    assert typed(nested(mime.MAX_DEPTH)) == ["draw"]
