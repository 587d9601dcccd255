from collections.abc import Iterable
from contextlib import closing
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse

from madn_server.intake import tidy

_django = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    tidy(environ)
    response = _django(environ, start_response)
    if not isinstance(response, HttpResponse):  # a file, perhaps in the server's own wrapper
        return response
    # Granian sends a list at once, and anything else piece by piece from this thread.
    with closing(response):
        return list(response)
