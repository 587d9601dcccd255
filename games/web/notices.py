"""The imprint and the privacy page, which the operator writes."""

from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

TITLES = {"imprint": _("Imprint"), "privacy": _("Privacy")}


def notice_file(name: str) -> Path | None:
    """Return the file in the reader's language, else the general one, else any other."""
    others = [f".{code}" for code, _name in settings.LANGUAGES]
    endings = [f".{get_language()}", "", *others]
    files = (settings.MADN_PAGES_DIR / f"{name}{ending}.html" for ending in endings)
    return next((file for file in files if file.is_file()), None)


@require_safe
def notice(request: HttpRequest, name: str) -> HttpResponse:
    file = notice_file(name)
    if file is None:
        raise Http404
    html = file.read_text(encoding="utf-8", errors="replace")
    return render(request, "web/notice.html", {"title": TITLES[name], "html": html})
