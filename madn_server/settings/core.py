"""The Django project itself: apps, middleware, hosts, languages."""

from madn_server.settings.environment import (
    BASE_URL,
    DATA_DIR,
    PACKAGE_DIR,
    generated_secret_key,
    text,
)

MADN_BASE_URL = BASE_URL.geturl()
MADN_DATA_DIR = DATA_DIR
SECRET_KEY = text("MADN_SECRET_KEY") or generated_secret_key()

# Loopback names stay allowed for health checks; links are never built from the Host header.
ALLOWED_HOSTS = [BASE_URL.hostname, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [MADN_BASE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BASE_URL.scheme == "https"

INSTALLED_APPS = [
    "madn_server",
    "accounts",
    "games",
    "games.mail",
    "games.web",
    "games.admin.apps.DeskConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "corsheaders",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "madn_server.proxies.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "madn_server.logs.RequestLogMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "madn_server.shortcut.ShortcutMiddleware",
    "madn_server.intake.BodyMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.web.middleware.PageMiddleware",
]

ROOT_URLCONF = "madn_server.urls"
WSGI_APPLICATION = "madn_server.wsgi.application"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"
