"""The product's settings, kept away from a developer's own data, mail server and `.env`."""

import atexit
import contextlib
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="madn-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("MADN_")]:
    del os.environ[_name]
os.environ |= {
    "MADN_DATA_DIR": _folder,
    "MADN_BASE_URL": "http://cards.example.org",
    "MADN_FROM_ADDRESS": "cards@example.org",
    "MADN_REPLY_ADDRESS": "play+{token}@example.org",
    "EMAIL_URL": "memorymail://",
}

with contextlib.chdir(_folder):
    from madn_server.settings import *  # noqa: F403
from madn_server.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in production: threads cannot race on a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

# Tests in this process run jobs themselves. Journeys start real servers, which do use Redis.
REDIS_URL = ""
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
