from django.contrib.admin.apps import SimpleAdminConfig
from django.db.models.signals import post_migrate


class DeskConfig(SimpleAdminConfig):
    """The admin without autodiscovery. Libraries' pages would let staff change addresses."""

    default_site = "games.admin.site.Desk"

    def ready(self) -> None:
        from games.admin import games, groups, logs, mail, players, talk  # noqa: F401, PLC0415
        from games.services.moderation.rights import update_group  # noqa: PLC0415

        super().ready()
        post_migrate.connect(update_group, sender=self)
