"""Settings, one topic a module. docs/settings.md lists the variables behind them."""

from madn_server.settings.api import *
from madn_server.settings.auth import *
from madn_server.settings.core import *
from madn_server.settings.jobs import *
from madn_server.settings.mail import *
from madn_server.settings.operations import *
from madn_server.settings.pages import *
from madn_server.settings.play import *
from madn_server.settings.storage import *
