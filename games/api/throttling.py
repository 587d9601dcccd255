from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts.clients import client_of
from games.services.rates import Rate


class RequestThrottle(BaseThrottle):
    """Counts per account, or per client address where there is none."""

    rate = Rate("api", limit=1200, seconds=60)

    def allow_request(self, request: Request, view: object) -> bool:
        self._wait = self.rate.count(request.user.pk or client_of(request))
        return not self._wait

    def wait(self) -> int:
        return self._wait
