"""From a setting to a database."""

from pathlib import Path

from kozyr.store.engines.database import Database, StoreError
from kozyr.store.engines.postgres import Postgres
from kozyr.store.engines.sqlite import Sqlite


def database_at(url: str | None, data_dir: Path) -> Database:
    """Nothing is connected until the first query."""
    if not url:
        return Sqlite(data_dir / "kozyr.db")
    scheme, _, rest = url.partition("://")
    match scheme.partition("+")[0]:
        case "postgres" | "postgresql":
            try:
                return Postgres(url)
            except ValueError:
                raise StoreError(
                    "The database URL is malformed. In a password, percent-encode @ / ? and #"
                ) from None
        case "sqlite" if rest.startswith("/") and rest not in ("/", "/:memory:"):
            return Sqlite(Path(rest[1:]))
    raise StoreError("The database URL must be postgresql://…, postgres://… or sqlite:///FILE")
