"""Requests as they reach the WSGI application, where the test client does not pass."""

from io import BytesIO
from wsgiref.util import FileWrapper

import pytest
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.test.client import BOUNDARY, encode_multipart

from madn_server.wsgi import application


@pytest.fixture
def send(db, rf):
    def send(path, body=b"", **meta):
        environ = rf.generic("POST" if body else "GET", path, body).environ | meta
        environ["wsgi.input"] = stream = BytesIO(body)
        heads = []
        answer = application(environ, lambda *head: heads.append(head))
        text = b"".join(answer).decode()
        getattr(answer, "close", list)()
        [(status, headers)] = heads
        return int(status[:3]), text + str(headers), stream.tell()

    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield send
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.parametrize(
    "parameter", ["charset=rot13", "charset=undefined", "charset=utf-7", "charset*=x''%ff"]
)
def test_a_named_charset_is_ignored(send, parameter):
    content_type = f"application/json; {parameter}"
    assert send("/lobby/?page=%2B2AA-", CONTENT_TYPE=content_type)[0] == 200
    body = b'{"email": "ada@example.org"}'
    assert send("/api/v1/sign-in/code/", body, CONTENT_TYPE=content_type)[0] == 202


@pytest.mark.parametrize("boundary", [BOUNDARY, f'"{BOUNDARY}"'])
def test_a_multipart_form_keeps_its_boundary(send, boundary):
    body = encode_multipart(BOUNDARY, {"language": "de", "csrfmiddlewaretoken": "a" * 32})
    content_type = f"multipart/form-data; charset=idna; boundary={boundary}"
    cookie = f"csrftoken={'a' * 32}"
    _, answer, _ = send("/language/", body, CONTENT_TYPE=content_type, HTTP_COOKIE=cookie)
    assert "django_language=de" in answer


def test_a_file_may_go_out_in_the_servers_own_wrapper(send):
    status, text, _ = send("/static/madn/icon.svg", **{"wsgi.file_wrapper": FileWrapper})
    assert (status, "<svg" in text) == (200, True)


def test_a_session_cookie_with_nul_is_no_session(send):
    status, page, _ = send("/", HTTP_COOKIE=r'sessionid="\000aaaaaaaaaaaaaaaa"')
    assert (status, "Sign in" in page) == (200, True)


@pytest.mark.parametrize("path", ["/accounts/login/", "/mail/hooks/postmark/inbound/"])
def test_a_large_form_is_refused_unread(send, path):
    status, page, bytes_read = send(path, b"a" * (256 * 1024 + 1))
    assert (status, "That was too much" in page, bytes_read) == (413, True, 0)


def test_a_large_form_in_chunks_is_read_no_further_than_the_limit(send):
    chunked = {"CONTENT_LENGTH": "", "wsgi.input_terminated": True}
    status, _, bytes_read = send("/accounts/login/", b"a" * 1_000_000, **chunked)
    assert (status, bytes_read) == (413, 256 * 1024 + 1)


@pytest.mark.parametrize("path", ["/language/", "/api/v1/schema/", "/api/v1/games/"])
@pytest.mark.parametrize("parameter", ["q*=x''%ff", "q*=1; q*0=1", "q*=undefined''1"])
def test_an_encoded_parameter_in_accept_is_ignored(send, path, parameter):
    status, _, _ = send(path, HTTP_ACCEPT=f"*/*; {parameter}")
    assert status == send(path, HTTP_ACCEPT="*/*")[0]


@pytest.mark.parametrize("path", ["/language/", "/no/such/page/"])
@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("multipart/form-data", b"a=b"),
        ("application/x-www-form-urlencoded", b"a=b&" * 2000),
        (
            "multipart/form-data; boundary=x",
            b"--x\r\nContent-Disposition: form-data; name*=a; name*0=b\r\n\r\nc\r\n--x--",
        ),
    ],
    ids=["no boundary", "too many fields", "a name in two forms"],
)
def test_a_broken_form_is_refused(send, caplog, path, content_type, body):
    cookie = f"csrftoken={'a' * 32}"
    status, page, _ = send(path, body, CONTENT_TYPE=content_type, HTTP_COOKIE=cookie)
    assert (status, "We could not read that" in page) == (400, True)
    assert "Traceback" not in caplog.text
