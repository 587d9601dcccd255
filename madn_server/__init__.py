import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "madn_server.settings")
