import pytest

from games.mail.parsing.failures import Verdict, verdict_on

ANSWERS = {
    Verdict.GONE: [
        "550 5.1.1 <spam.blocked@example.org>: Recipient address rejected: User unknown",
        "550-5.1.1 The email account that you tried to reach does\n550-5.1.1 not exist.",
        "550 5.1.10 RESOLVER.ADR.RecipientNotFound; Recipient not found by SMTP address lookup",
        "550 5.4.1 Recipient address rejected: Access denied.",
        "550 User unknown in relay recipient table",
        "554 delivery error: this is not a valid recipient",
        "550 Empfänger unbekannt",
        "550 5.2.1 The email account that you tried to reach is inactive.",
        "556 5.1.10 Domain has a null MX",
    ],
    Verdict.OURS: [
        "550 Rate limit exceeded",
        "554 Too many messages",
        "550 Requested action not taken: mailbox unavailable\n"
        "Failure sending mail. Try again later",
        "550 Requested action not taken: mailbox unavailable\nSender address is not allowed.",
        "550 5.4.5 Daily user sending quota exceeded.",
        "550 5.1.1 <play+x@example.org>: Sender address rejected: User unknown",
        "553 5.1.8 Domain of sender address play@example.org does not exist",
        "550 No such user here: your host is listed in a DNSBL",
        "421 4.7.28 Our system has detected an unusual rate of unsolicited mail",
        "550 5.7.26 Unauthenticated email is not accepted",
        "554 Relay access denied",
        "550 Your account has been disabled. Please contact support.",
        "550 User account is disabled for SMTP",
        "550-Verification failed for <play+x@example.org> 550 Unrouteable address",
        "550 5.1.0 Invalid domain in MAIL FROM",
        "550 Return-Path domain does not exist",
        "550 5.1.1 <ada@example.org> is not a local user and you are not logged in",
        "553 5.1.3 The recipient address is not valid, SMTPUTF8 required",
        "after MAIL FROM:<play@example.org>: 550 No such domain",
    ],
    Verdict.LATER: [
        "450 4.1.1 User unknown",
        "450 4.7.1 Greylisted, see policy",
        "552 5.2.2 Mailbox full",
        "550 Mailbox temporarily disabled",
        "550 Rejected",
        "550 Administrative prohibition",
        "554 Transaction failed at 10.5.1.1",
        "550 Requested action not taken: mailbox unavailable\ninvalid DNS MX or A/AAAA record",
        "",
    ],
}


@pytest.mark.parametrize(
    ("answer", "verdict"), [(each, verdict) for verdict in ANSWERS for each in ANSWERS[verdict]]
)
def test_verdict(answer, verdict):
    assert verdict_on(answer) is verdict
