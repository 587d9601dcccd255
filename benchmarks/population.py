"""Fills a migrated, empty database: `population.py GAMES PLAYERS`.

A few games are played through the services, and the database copies them with all their rows.
Player `playerN` has the token `tokenN`, and game `gameN` seats players 2N and 2N+1, counted round.
"""

import sys

import django

import madn_server  # noqa: F401 - names the settings

django.setup()

from allauth.account.models import EmailAddress
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import ApiToken, User
from games.bots.roster import Bot
from games.models import Delivery, Event, Game, LogEntry, Pause, Seat, Via
from games.services.notifying import deliveries
from games.services.playing import play
from games.services.playing.bots import rest_of_turn
from games.services.seating import lobby, new_games

ORIGINALS = 20
LOG_ROWS = 20
# Copies take their keys from here on, so that a copy's key follows from its original's.
FIRST_KEY = 1_000_000


def play_originals() -> list[str]:
    pair = [User.objects.create_user(name, f"{name}@example.org") for name in ("Ada", "Ben")]
    ApiToken.objects.issue(pair[0], "benchmark")
    ApiToken.objects.update(last_used_at=timezone.now())
    originals = []
    for _ in range(ORIGINALS):
        game = lobby.join(new_games.create_game(pair[0], pair[1:]).pk, pair[1])
        while game.version < LOG_ROWS and (seat := game.seat_on_turn):
            play.append(game, seat, rest_of_turn(game, seat, Bot.STEADY), Via.API)
        originals.append(game.pk)
    deliveries.settle_all(Delivery.objects.all(), Delivery.Fate.SENT)
    return originals


def copy(model: type[Model], source: str, **changed: str) -> None:
    """Insert the rows that `source` joins as `this`, with SQL for the columns that change."""
    columns = [str(field.column) for field in model._meta.concrete_fields]
    values = {column: f'this."{column}"' for column in columns} | changed
    if "id" not in changed:
        del values["id"]
    names = ", ".join(f'"{column}"' for column in values)
    table = model._meta.db_table
    execute(f"INSERT INTO {table} ({names}) SELECT {', '.join(values.values())} {source}")


def execute(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)


def copy_players(count: int) -> None:
    def each(model: type[Model]) -> str:
        first = f"(SELECT * FROM {model._meta.db_table} ORDER BY id LIMIT 1)"
        return f"FROM generate_series(0, {count - 1}) n, {first} this"

    key, name = f"{FIRST_KEY} + n", "'player' || n"
    copy(User, each(User), id=key, public_id=name, name=name, name_key=name)
    copy(EmailAddress, each(EmailAddress), user_id=key, email=f"{name} || '@example.org'")
    digest = "encode(sha256(('token' || n)::bytea), 'hex')"
    copy(ApiToken, each(ApiToken), id=name, user_id=key, digest=digest)
    # Every tenth player has a vacation ahead, which each reading of a clock must pass over.
    execute(f"""
        INSERT INTO {Pause._meta.db_table} (reason, player_id, starts_at, ends_at)
        SELECT 'vacation', {key}, now() + interval '20 days', now() + interval '30 days'
        FROM generate_series(0, {count - 1}, 10) n""")


def copy_games(count: int, players: int, originals: list[str]) -> None:
    original = f"('{{{','.join(originals)}}}'::text[])[n % {ORIGINALS} + 1]"
    copies = f"FROM generate_series(0, {count - 1}) n"
    seats = f"{copies} JOIN games_seat seat ON seat.game_id = {original}"
    game, index = "'game' || n", "(2 * n + seat.number - 1)"
    seat, owner = f"{FIRST_KEY} + {index}", f"{FIRST_KEY} + {index} % {players}"
    event = f"{FIRST_KEY} + n * 1000::bigint + {{}}"

    copy(Game, f"{copies} JOIN games_game this ON this.id = {original}", id=game)
    source = f"{seats} JOIN games_seat this ON this.id = seat.id"
    copy(Seat, source, id=seat, game_id=game, owner_id=owner)
    source = f"{seats} JOIN games_logentry this ON this.seat_id = seat.id"
    copy(LogEntry, source, game_id=game, seat_id=seat)
    source = f"{seats} JOIN games_event this ON this.seat_id = seat.id"
    copy(Event, source, id=event.format("this.id"), game_id=game, seat_id=seat, recipient_id=owner)
    source = f"""{seats} JOIN games_event event ON event.seat_id = seat.id
                 JOIN games_delivery this ON this.event_id = event.id"""
    key = "left(md5(n || this.key), 26)"
    copy(Delivery, source, event_id=event.format("event.id"), key=key)
    execute("SELECT setval('games_event_id_seq', max(id)) FROM games_event")
    execute("SELECT setval('games_seat_id_seq', max(id)) FROM games_seat")


def main(games: int, players: int) -> None:
    with transaction.atomic():
        originals = play_originals()
    with transaction.atomic():
        # Checking millions of foreign keys would take longer than all measurements together.
        execute("SET LOCAL session_replication_role = replica")
        execute("SET LOCAL maintenance_work_mem = '256MB'")
        copy_players(players)
        copy_games(games, players, originals)
    execute("VACUUM ANALYZE")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
