from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from games.models.append_only import install_triggers  # noqa: PLC0415

        post_migrate.connect(install_triggers, sender=self)
