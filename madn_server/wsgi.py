"""The WSGI application, which sees a request as it reached the reverse proxy."""

from collections.abc import Iterable
from contextlib import closing
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from madn_server.request_limits import clean_environ

_django = get_wsgi_application()


def _application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if settings.MADN_BASE_URL.startswith("https:"):
        environ["wsgi.url_scheme"] = "https"
    clean_environ(environ)
    response = _django(environ, start_response)
    if not isinstance(response, HttpResponse):  # a file, perhaps in the server's own wrapper
        return response
    # Granian sends a list at once, and anything else piece by piece from this thread.
    with closing(response):
        return list(response)


def _trusted_proxies() -> Iterable[str]:
    for network in settings.MADN_TRUSTED_PROXIES:
        yield str(network)
        if network.version == 4:  # as a server that listens on IPv6 sees it
            yield f"::ffff:{network.network_address}/{96 + network.prefixlen}"


application: WSGIApplication = wrap_wsgi_with_proxy_headers(_application, [*_trusted_proxies()])
