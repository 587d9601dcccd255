from importlib import import_module

from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "madn_server"

    def ready(self) -> None:
        import_module("madn_server.celery")
        import_module("madn_server.checks")
