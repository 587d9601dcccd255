"""Limits of games and clocks."""

from django.core.exceptions import ImproperlyConfigured

from madn_server.settings.environment import choice, number, text

MADN_MIN_TURN_SECONDS = number("MADN_MIN_TURN_SECONDS", 3600)
MADN_WAITING_DAYS = number("MADN_WAITING_DAYS", 14)
MADN_VACATION_DAYS = number("MADN_VACATION_DAYS", 30, minimum=0)
MADN_KEEP_REPORT_DAYS = number("MADN_KEEP_REPORT_DAYS", 90)
MADN_MAX_GAMES = number("MADN_MAX_GAMES", 200)
MADN_RATE_LIMITS = choice("MADN_RATE_LIMITS", "on", "off") == "on"

_reminders = text("MADN_REMINDER_PERCENTS", "50,90").replace(",", " ").split()
if not all(part.isdecimal() and 0 < int(part) < 100 for part in _reminders):
    raise ImproperlyConfigured("MADN_REMINDER_PERCENTS must list numbers from 1 to 99, as 50,90.")
MADN_REMINDER_PERCENTS = sorted({int(part) for part in _reminders})
