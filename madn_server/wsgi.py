from collections.abc import Iterable
from contextlib import closing
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

_django = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    is_unmeasured = environ.get("wsgi.input_terminated") and not environ.get("CONTENT_LENGTH")
    if is_unmeasured and environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
        _measure_body(environ)
    response = _django(environ, start_response)
    if response.streaming:
        return response
    # Granian sends a list at once, and anything else piece by piece from this thread.
    with closing(response):
        return list(response)


def _measure_body(environ: WSGIEnvironment) -> None:
    """Django would take a chunked body for an empty one. One byte too many gets it refused."""
    body, room = BytesIO(), settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1
    while room and (chunk := environ["wsgi.input"].read(room)):
        room -= body.write(chunk)
    environ["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)
    environ["wsgi.input"] = body
