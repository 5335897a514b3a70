"""Which database is meant, and how to sign in."""

import hashlib
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from kgarev.errors import InputError
from kgarev.settings import Settings

_SCHEMES = [scheme + security for scheme in ("bolt", "neo4j") for security in ("", "+s", "+ssc")]


@dataclass(frozen=True)
class Address:
    """A database's URI and name, with the user's credentials."""

    uri: str = field(repr=False)
    user: str
    password: str | None = field(repr=False)
    database: str | None = None

    @classmethod
    def of(cls, settings: Settings) -> "Address | None":
        password = settings.neo4j_password and settings.neo4j_password.get_secret_value()
        if not settings.neo4j_uri:
            return None
        return cls(settings.neo4j_uri.strip(), settings.neo4j_user, password or None, settings.neo4j_database)

    def __str__(self) -> str:
        return self.checked_uri + (f" (database {self.database})" if self.database else "")

    @property
    def checked_uri(self) -> str:
        """Checked only when it is used, since the variable may be there for another program."""
        if "@" in self.uri:
            raise InputError(
                "NEO4J_URI holds a user or a password; put those in NEO4J_USER and NEO4J_PASSWORD."
            )
        try:
            parts = urlsplit(self.uri)
            if parts.scheme in _SCHEMES and parts.hostname and parts.port != 0 and parts.path in ("", "/"):
                return f"{parts.scheme}://{parts.netloc}"
        except ValueError:
            pass
        raise InputError("NEO4J_URI is not a Bolt address; write it like bolt://localhost:7687.")

    @property
    def digest(self) -> str:
        """Users may see different parts of one database."""
        return hashlib.sha256(repr((str(self), self.user)).encode()).hexdigest()[:16]
