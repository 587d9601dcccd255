import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Count, Exists, OuterRef


def name_prequels(apps: Apps, schema_editor: object) -> None:
    games, rematches = (apps.get_model("games", name).objects for name in ("Game", "Rematch"))
    for game, sequel in rematches.values_list("game", "sequel"):
        games.filter(pk=sequel).update(prequel=game)


def count_draws(apps: Apps, schema_editor: object) -> None:
    ratings, seats = (apps.get_model("games", name).objects for name in ("Rating", "Seat"))
    fellow_firsts = seats.filter(game=OuterRef("game"), place=1).exclude(pk=OuterRef("pk"))
    drawn = seats.filter(Exists(fellow_firsts), place=1, rating_change__isnull=False)
    for player, count in drawn.order_by().values_list("owner").annotate(Count("pk")):
        ratings.filter(player=player).update(draws=count)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_groups"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="prequel",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="draws",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="wants_draw",
            field=models.BooleanField(null=True),
        ),
        migrations.RunPython(name_prequels, migrations.RunPython.noop),
        migrations.RunPython(count_draws, migrations.RunPython.noop),
    ]
