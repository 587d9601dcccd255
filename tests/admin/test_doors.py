"""A suspension shuts every door at once, and lifting it opens the same doors again."""

from io import StringIO

from django.core.management import call_command
from django.test import Client

from games.services.identity.preferences import set_password
from games.services.identity.seat_links import seat_url
from games.services.notifying import webhooks
from games.services.notifying.outbox import notify_seat
from games.webhooks.sending import finish_posts, start_due_posts
from tests.accounts.visitors import ask_for_code, browser_of, redeem, signed_in
from tests.admin.desk import Desk
from tests.api.client import Api
from tests.mail.inbound.mailer import last_outcome, post, reply_to
from tests.mail.sent import deliver
from tests.tables import start_game
from tests.webhooks.conftest import make_receiver, receiver  # noqa: F401


def test_every_door(committing_db, mia, ada, ben, receiver, settings):  # noqa: F811
    settings.MADN_RATE_LIMITS = False
    set_password(ada, "red one, red two")
    game = start_game(ada, ben)
    turn_mail = deliver(ada)[-1]
    webhooks.add_webhook(ada, receiver.url)
    api, link, table = Api(ada), seat_url(game.seat(1)), f"/games/{game.pk}/"
    (link_followed := Client()).get(link)

    def fresh_keys():
        call_command("login-link", "Ada", stdout=(out := StringIO()))
        return browser_of(ada), out.getvalue().strip()

    def signs_in(path, form=None):
        (browser := Client()).post(path, form)
        return signed_in(browser) == ada

    def reply_is_carried_out():
        post(reply_to(turn_mail, "status"))
        return last_outcome()[0] == "done"

    def webhook_is_called():
        receiver.posts.clear()
        notify_seat(game.seat(1), "started")
        start_due_posts()
        finish_posts()
        return bool(receiver.posts)

    def doors(session, login_link):
        address, password = "ada@example.org", "red one, red two"
        return {
            "session": session.get(table).status_code == 200,
            "password": signs_in("/accounts/login/", {"login": address, "password": password}),
            "mailed code": redeem(address, ask_for_code(address)).status_code < 300,
            "sign-in link": signs_in(login_link),
            "token": api.get(f"games/{game.pk}/").status_code == 200,
            "seat link": Client().get(link, follow=True).status_code == 200,
            "seat link in use": link_followed.get(table).status_code == 200,
            "reply": reply_is_carried_out(),
            "webhook": webhook_is_called(),
        }

    keys = fresh_keys()
    Desk(mia).do("suspend", ada, duration=0)
    assert [door for door, is_open in doors(*keys).items() if is_open] == []

    Desk(mia).do("lift", ada)
    assert [door for door, is_open in doors(*fresh_keys()).items() if not is_open] == []
