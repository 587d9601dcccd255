"""Background work. The database says what is due; Celery only runs it."""

from madn_server.settings.environment import number, text

MADN_SWEEP_SECONDS = number("MADN_SWEEP_SECONDS", 30)
# How long a worker may hold a row before another one takes it to have crashed.
MADN_LEASE_SECONDS = number("MADN_LEASE_SECONDS", 120)
# A longer gap between sweeps, or between readings of the mailbox, is credited to all clocks.
MADN_OUTAGE_SECONDS = number("MADN_OUTAGE_SECONDS", max(600, 4 * MADN_SWEEP_SECONDS))
# The mailbox is read up to three days back, and only stored mail is known as a repeat.
MADN_KEEP_MAIL_DAYS = number("MADN_KEEP_MAIL_DAYS", 60, minimum=4)

CELERY_BROKER_URL = text("REDIS_URL")
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2}
CELERY_DB_REUSE_MAX = 1000  # tasks; by default each would connect to the database anew
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
