import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.addresses


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_player_block"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Alert",
            fields=[
                (
                    "trouble",
                    models.CharField(
                        choices=[
                            ("sweep", "background jobs stopped"),
                            ("mailbox", "mailbox unreadable"),
                            ("refused", "mail refused"),
                            ("unsent", "mail not sent"),
                        ],
                        max_length=8,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("last_seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="QuotaUse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="bounce",
            name="retry_at",
            field=models.DateTimeField(db_index=True, default=games.models.addresses.tomorrow),
        ),
        migrations.AddField(
            model_name="delivery",
            name="fault",
            field=models.CharField(
                blank=True,
                choices=[("refused", "Refused"), ("no_server", "No Server")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="delivery",
            name="unconfirmed",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="heartbeat",
            name="error",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="mailboxfolder",
            name="unfetched",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="deed",
            field=models.CharField(
                choices=[
                    ("pause", "Pause"),
                    ("resume", "Resume"),
                    ("extend", "Extend the deadline"),
                    ("resend", "Resend the turn mail"),
                    ("seat_bot", "Give a seat to a bot"),
                    ("unseat_bot", "Give a seat back"),
                    ("abort", "Abort the game"),
                    ("hide", "Hide the message"),
                    ("resolve", "Resolve the report"),
                    ("retry", "Retry the mail"),
                    ("mail_on", "Switch mail on again"),
                    ("rename", "Rename"),
                    ("warn", "Warn"),
                    ("suspend", "Suspend"),
                    ("lift", "Lift the suspension"),
                    ("run_out", "Suspension ran out"),
                    ("appoint", "Appoint as moderator"),
                    ("dismiss", "Dismiss as moderator"),
                ],
                max_length=12,
                verbose_name="action",
            ),
        ),
        migrations.AlterField(
            model_name="inboundmail",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("no_move", "asked for something other than a move"),
                    ("wrong_sender", "from an address that is not the player’s"),
                    ("may_not_play", "the player is suspended or has lost the seat"),
                    ("no_command", "no command found"),
                    ("unclear", "not understood, or open to two readings"),
                    ("stale", "answers an outdated mail"),
                    ("illegal", "against the rules"),
                    ("impossible", "not possible at that moment"),
                    ("permanent_bounce", "permanent failure"),
                    ("temporary_bounce", "temporary failure"),
                    ("mailbox_full", "mailbox full"),
                    ("our_fault", "refused through this server’s fault"),
                ],
                max_length=16,
                verbose_name="reason",
            ),
        ),
        migrations.CreateModel(
            name="SenderAddress",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.EmailField(max_length=254, verbose_name="address")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sender_addresses",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "address"), name="sender_address_once"
                    )
                ],
            },
        ),
    ]
