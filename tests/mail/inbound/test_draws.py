"""Agreeing to a draw by mail."""

import pytest

from games.services.playing import draws
from tests.mail.inbound.mailer import answer, logged, post, reply_to
from tests.mail.sent import deliver
from tests.social.endings import stalled_game
from tests.tables import fresh, move


@pytest.fixture
def stalled(ada, ben):
    return stalled_game(ada, ben)


@pytest.fixture
def proposal(stalled, ada, ben):
    sent = post(reply_to(deliver(ada)[0], "Let's call it a draw."))
    [asked] = [mail for mail in sent if mail.to == ["ben@example.org"]]
    return asked


@pytest.mark.parametrize("typed", ["yes", "Remis", "Ja, einverstanden!"])
def test_a_yes_to_the_proposal_ends_the_game_once(stalled, proposal, typed):
    for _tap in range(2):
        assert answer(proposal, typed).subject.startswith("It’s a draw")
    assert (fresh(stalled).table.ending, len(logged(stalled))) == ("agreed", 1)


@pytest.mark.parametrize("typed", ["no", "no draw"])
def test_a_no_ends_the_proposal(stalled, proposal, typed):
    assert "The game goes on." in answer(proposal, typed).body
    assert draws.agreed_seats(fresh(stalled)) == []


def test_a_yes_after_a_card_was_laid_ends_nothing(stalled, proposal, ada):
    move(stalled, ada, "play R1")
    assert answer(proposal, "yes").subject.startswith("Nothing was done")
    assert not fresh(stalled).has_ended


def test_a_yes_to_a_withdrawn_proposal_proposes_nothing(stalled, proposal, ada):
    draws.refuse(stalled.pk, ada)
    assert "No draw is proposed any more." in answer(proposal, "yes").body
    assert draws.agreed_seats(fresh(stalled)) == []


def test_the_word_draw_alone_draws_a_card(stalled, ada):
    answer(deliver(ada)[0], "draw")
    assert (logged(stalled), draws.agreed_seats(fresh(stalled))) == (["draw"], [])
