from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def try_dead_addresses_again(apps: Apps, schema_editor: object) -> None:
    """Release 0.1 also took a sending limit or a block list for a dead address."""
    apps.get_model("games", "Bounce").objects.update(retry_at=F("created_at"))


def clear_due_time_of_settled_deliveries(apps: Apps, schema_editor: object) -> None:
    due = apps.get_model("games", "Delivery").objects.filter(due_at__isnull=False)
    due.exclude(fate="queued").update(due_at=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_mail_robustness")]

    operations = [
        migrations.RunPython(try_dead_addresses_again, migrations.RunPython.noop),
        migrations.RunPython(clear_due_time_of_settled_deliveries, migrations.RunPython.noop),
    ]
