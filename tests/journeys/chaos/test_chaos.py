"""Games by API and mail, while every part of the service is killed in turn. See `make chaos`."""

import os
import shutil
import signal
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import pytest

from tests.journeys.chaos.cluster import INITDB, Cluster
from tests.journeys.chaos.players import Crowd, token_of
from tests.journeys.client import fetch
from tests.journeys.processes import free_port, wait_until
from tests.mail.inbound import dovecot

pytestmark = pytest.mark.slow
needs_servers = pytest.mark.skipif(
    not (INITDB and shutil.which("redis-server")), reason="needs initdb and redis-server"
)

GAMES = int(os.environ.get("CHAOS_GAMES", "1"))
API_THREADS = 2 if GAMES < 50 else 4
FAULT_SECONDS = 2
MOVES_BETWEEN_FAULTS = max(40, 2 * GAMES)


@pytest.fixture
def mailbox(site):
    if not dovecot.is_available():
        pytest.skip("needs Dovecot 2.3")
    with dovecot.running() as server:
        mailbox = dovecot.Mailbox(server.port)
        site.env |= {
            "MADN_IMAP_URL": mailbox.url,
            "MADN_LEASE_SECONDS": "12",
            "MADN_RATE_LIMITS": "off",
            "MADN_SWEEP_SECONDS": "1",
        }
        yield mailbox
        mailbox.client.logout()


@contextmanager
def killed(*processes):
    for process in processes:
        process.kill()
    yield
    for process in processes:
        process.start()


@contextmanager
def frozen(postgres):
    postgres.send(signal.SIGSTOP)
    yield
    postgres.send(signal.SIGCONT)


@contextmanager
def children_killed(server):
    for pid in server.members() - {server.pid}:
        os.kill(pid, signal.SIGKILL)
    yield


@contextmanager
def behaving(smtp, **how):
    usual = {name: getattr(smtp, name) for name in how}
    vars(smtp).update(how)
    yield
    vars(smtp).update(usual)


@needs_servers
def test_two_of_everything_on_postgres_and_redis(site, smtp, mailbox):
    postgres = Cluster(site)
    site.env["DATABASE_URL"] = postgres.url
    site.use_redis()
    other_port = free_port()
    webs = site.serve(), site.serve("--port", other_port)
    workers, beats = (site.worker(), site.worker()), (site.beat(), site.beat())
    crowd = Crowd(site, [site.url, f"http://127.0.0.1:{other_port}"])

    victims = [webs[:1], workers[:1], [postgres], beats, [site.redis], webs, workers]
    survive(site, smtp, mailbox, crowd, [partial(killed, *each) for each in victims])


def test_madn_serve_on_sqlite(site, smtp, mailbox):
    server = site.serve()
    faults = [partial(children_killed, server), partial(killed, server)]
    survive(site, smtp, mailbox, Crowd(site, [site.url]), faults)


@needs_servers
def test_without_its_database_the_server_says_503_and_then_recovers(site):
    postgres = Cluster(site)
    site.env["DATABASE_URL"] = postgres.url
    site.serve(MADN_QUERY_SECONDS="2")
    ada = site.adduser("Ada")
    game = ada.start_game("easy")
    with killed(postgres):
        refusal = ada.request("GET", "games/")
        assert (refusal.status, refusal.json["code"]) == (503, "unavailable")
        assert refusal.headers["Retry-After"] == "5"
        assert fetch(f"{site.url}/health/").status == 503
        assert fetch(f"{site.url}/games/{game['id']}/").status == 503
    wait_until(lambda: fetch(f"{site.url}/health/").status == 200)

    # libpq has no limit on the wait for a server that is connected, but frozen.
    game = ada.wait_for_turn(game)
    with ThreadPoolExecutor(1) as pool:
        with frozen(postgres):
            move = pool.submit(ada.take_turn, game)
            time.sleep(FAULT_SECONDS)
        assert move.result()["version"] > game["version"]
    assert ada.play_out(game)["status"] == "finished"


def survive(site, smtp, mailbox, crowd, faults):
    faults += [partial(behaving, smtp, refusal="451 later"), partial(behaving, smtp, hangs=True)]
    with ThreadPoolExecutor(API_THREADS + 1) as pool:
        by_mail = pool.submit(crowd.play_by_mail, smtp, mailbox)
        by_api = [pool.submit(crowd.play_by_api) for _ in range(API_THREADS)]
        try:
            inflicted = 0
            while not inflicted or len(crowd.games) < GAMES:
                for fault in faults:
                    await_moves(crowd, [by_mail, *by_api])
                    with fault():
                        time.sleep(FAULT_SECONDS)
                inflicted += len(faults)
            crowd.no_more_games.set()

            crowd.resting.set()
            wait_until(lambda: not unannounced_turns(site, smtp), "every waiting turn's mail", 180)
            crowd.resting.clear()
            for thread in by_api:
                thread.result(600)
        finally:
            crowd.dismissed.set()
        by_mail.result()

    assert dict(site.query("SELECT id, status FROM games_game")) == dict.fromkeys(
        crowd.games, "finished"
    )
    assert_logged_once(site, crowd.acknowledged)
    assert_repeats_keep_their_message_id(site, smtp)
    site.madn("audit")
    ((by_mail,),) = site.query("SELECT count(*) FROM games_logentry WHERE via = 'email'")
    assert by_mail
    repeats = len(smtp.mails) - len(set(map(token_of, smtp.mails)))
    print(  # noqa: T201
        f"\n{len(crowd.games)} games, {inflicted} faults, {len(crowd.acknowledged)} actions by API "
        f"and {by_mail} by mail, {len(smtp.mails)} mails, of which {repeats} were repeats"
    )


def await_moves(crowd, threads):
    goal = len(crowd.acknowledged) + MOVES_BETWEEN_FAULTS

    def is_reached():
        for thread in threads:
            if thread.done():
                thread.result()  # raises what stopped it
        return len(crowd.acknowledged) >= goal

    wait_until(is_reached, "play to go on", 300)


def shown_in_mail(site, smtp):
    """Yield each received mail with the seat, turn and version that it showed."""
    mails = list(smtp.mails)
    rows = site.query("SELECT token, seat_id, turn, version FROM games_replytoken")
    positions = {token: tuple(position) for token, *position in rows}
    return ((mail, positions[token_of(mail)]) for mail in mails)


def unannounced_turns(site, smtp):
    waiting = site.query(
        """SELECT seat.id, game.turn_number FROM games_game game JOIN games_seat seat
           ON seat.game_id = game.id AND seat.number = game.turn_seat WHERE seat.bot = ''"""
    )
    time.sleep(0.5)  # these queries are not cheap enough to poll
    return set(waiting) - {(seat, turn) for _, (seat, turn, _) in shown_in_mail(site, smtp)}


def assert_logged_once(site, acknowledged):
    logged = site.query(
        """SELECT entry.game_id, entry.number, seat.number, entry.action FROM games_logentry entry
           JOIN games_seat seat ON seat.id = entry.seat_id WHERE via = 'api'"""
    )
    as_asked = [
        (*place, "discard auto" if action.startswith("discard") else action)
        for *place, action in logged
    ]
    assert Counter(as_asked) == Counter(acknowledged)


def assert_repeats_keep_their_message_id(site, smtp):
    ids = defaultdict(set)
    for mail, position in shown_in_mail(site, smtp):
        ids[mail["Subject"], position, mail["In-Reply-To"]].add(mail["Message-ID"])
    assert [each for each in ids.items() if len(each[1]) > 1] == []
