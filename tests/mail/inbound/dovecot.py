"""A real IMAP server on loopback, with one mailbox."""

import getpass
import grp
import imaplib
import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.journeys.processes import free_port, is_listening, wait_until

PROGRAM = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{certificate}
ssl_key = <{certificate}
disable_plaintext_auth = no
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_location = maildir:{folder}/mail
namespace inbox {{
  inbox = yes
  mailbox Unerwuenscht {{
    auto = create
    special_use = \\Junk
  }}
}}
passdb {{
  driver = static
  args = password=p@ss/word
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


SELF_SIGNED = """openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes
    -subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout - -out -"""


def is_available():
    """Dovecot 2.4 has another configuration language."""
    return PROGRAM and subprocess.check_output([PROGRAM, "--version"]).startswith(b"2.3")


@contextmanager
def running():
    """Yield the server. Dovecot will not read mail as root, and needs a short, open folder."""
    account = pwd.getpwnam("nobody" if os.geteuid() == 0 else getpass.getuser())
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.chown(folder, account.pw_uid, account.pw_gid)
        server = SimpleNamespace(
            folder=folder,
            user=account.pw_name,
            group=grp.getgrgid(account.pw_gid).gr_name,
            port=free_port(),
            tls_port=free_port(),
            certificate=Path(folder, "certificate.pem"),
        )
        server.certificate.write_bytes(subprocess.check_output(SELF_SIGNED.split()))
        config = Path(folder, "dovecot.conf")
        config.write_text(CONFIG.format(**vars(server)))
        with subprocess.Popen([PROGRAM, "-F", "-c", config]) as process:
            try:
                wait_until(lambda: is_listening(server.port), "Dovecot")
                yield server
            finally:
                process.terminate()


class Mailbox:
    """The mailbox as its owner sees it."""

    def __init__(self, port):
        self.url = f"imap://play%40example.org:p%40ss%2Fword@127.0.0.1:{port}"
        self.client = imaplib.IMAP4("127.0.0.1", port)
        self.client.login("play@example.org", "p@ss/word")

    def put(self, raw, folder="INBOX", flags=None):
        assert self.client.append(folder, flags, None, raw)[0] == "OK"

    def flags(self):
        self.client.select("INBOX", readonly=True)
        return self.client.fetch("1:*", "(FLAGS)")[1]

    def empty(self):
        for folder in ("INBOX", "Unerwuenscht"):
            self.client.select(folder)
            self.client.uid("STORE", "1:*", "+FLAGS", "\\Deleted")
            self.client.close()
        self.client.logout()
