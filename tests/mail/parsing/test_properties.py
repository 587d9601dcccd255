from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from games.mail.parsing.message import read_message
from games.mail.parsing.mime import OverLimit

FRAGMENTS = [
    *(b"\n", b"\n\n", b"\r", b" ", b";", b'"', b"(", b"\xff", b"\0", b"--b\n", b"--b--\n"),
    *(b"From: ", b"mailer-daemon@x", b"Subject: ", b"=?utf-8?b?", b"=?x?q?=FF?=", b"?="),
    *(b"Content-Type: ", b"multipart/mixed; boundary=b\n", b"text/html", b"message/rfc822"),
    *(b"message/delivery-status", b"; charset=", b"utf-16", b"idna", b"; boundary*0*=x'"),
    *(b"Content-Transfer-Encoding: ", b"base64", b"uuencode", b"; format=flowed"),
    *(b"<![", b"<!--", b"<blockquote>", b"&#", b"9" * 5000, b"<a "),
]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=4), max_size=30).map(b"".join))
def test_any_bytes_are_read_or_dropped(raw):
    with suppress(OverLimit):
        incoming = read_message(raw)
        lines = [line for passage in incoming.passages for line in passage]
        stored = "".join([incoming.sender, incoming.subject, incoming.message_id, *lines])
        assert b"\0" not in stored.encode()
