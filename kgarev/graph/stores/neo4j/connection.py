"""A connection to a server. Each failure becomes one line, which never holds the password."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions

from kgarev.errors import InputError, KgarevError
from kgarev.graph import cypher
from kgarev.graph.cypher import Query
from kgarev.graph.stores.neo4j.address import Address

Rows = list[list[Any]]
_CONNECT_SECONDS, _RETRY_SECONDS = 10, 3
_FETCH = 10_000

# With no handler at all, Python would print the driver's warnings.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Connection:
    """Runs queries that only read. It connects at once, so that a wrong address fails early."""

    def __init__(self, address: Address) -> None:
        self.address, self._reached = address, False
        self._driver = neo4j.GraphDatabase.driver(
            address.checked_uri,
            auth=(address.user, address.password) if address.password else None,
            connection_timeout=_CONNECT_SECONDS,
            connection_acquisition_timeout=_CONNECT_SECONDS,
            max_transaction_retry_time=_RETRY_SECONDS,
            telemetry_disabled=True,
        )
        try:
            with self._explained():
                version = self._driver.get_server_info().protocol_version
        except BaseException:
            self.close()
            raise
        self._reached = True
        self.dialect = cypher.NEO4J if version >= (5, 0) else cypher.NEO4J_4

    def read(self, query: Query, seconds: float | None = None) -> Rows:
        """Raises `TimeoutError` if the server gives up after `seconds`."""
        with self._session(neo4j.READ_ACCESS) as session:
            work = neo4j.unit_of_work(timeout=seconds)(_values)
            return session.execute_read(work, query)

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _session(self, mode: str) -> Iterator[neo4j.Session]:
        with (
            self._explained(),
            self._driver.session(
                database=self.address.database,
                default_access_mode=mode,
                fetch_size=_FETCH,
                bookmark_manager=self._driver.execute_query_bookmark_manager,
            ) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        server = f"Neo4j at {self.address}"
        try:
            yield
        except exceptions.AuthError:
            raise InputError(
                f"{server} refused the user or the password; check NEO4J_USER and NEO4J_PASSWORD."
            ) from None
        except exceptions.Neo4jError as error:
            code, message = error.code or "", self._scrubbed(error.message or "no reason was given")
            if "TransactionTimedOut" in code:
                raise TimeoutError from None
            if "DatabaseNotFound" in code:
                raise InputError(f"{server} has no such database; check NEO4J_DATABASE.") from None
            cure = "check the user's rights" if "Security" in code else "check the server's log"
            raise KgarevError(f"{server} refused a request ({message}); {cure}.") from None
        except (exceptions.DriverError, OSError, ValueError):
            if self._reached:
                raise KgarevError(
                    f"The connection to {server} was lost; once it is back, run the command again."
                ) from None
            raise KgarevError(
                f"Cannot reach {server}; check that it runs, and the scheme and port of NEO4J_URI."
            ) from None

    def _scrubbed(self, message: str) -> str:
        password = self.address.password
        return (
            (message.replace(password, "***") if password else message).partition("\n")[0][:200].rstrip(".")
        )


class Writer(Connection):
    """A connection that may also write. Only `graph push` opens one."""

    def write(self, query: Query) -> Rows:
        """In a transaction of its own. It may be tried more than once, so it must be safe to repeat."""
        with self._session(neo4j.WRITE_ACCESS) as session:
            return session.execute_write(_values, query)


def _values(transaction: neo4j.ManagedTransaction, query: Query) -> Rows:
    return transaction.run(query.text, dict(query.parameters)).values()
