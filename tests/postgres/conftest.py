import pytest
from django.db import connection


@pytest.fixture(autouse=True)
def _on_postgres():
    if connection.vendor != "postgresql":
        pytest.skip("needs a Postgres server in DATABASE_URL")
