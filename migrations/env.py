"""Migrations run through `kozyr migrate`, on its connection and in its transaction.

A revision's `upgrade` holds its locks while nodes serve, so it must not read or write the rows of
a table that grows. That belongs in `async def prepare(steps)`, which runs first, may run again
after an interruption, and is skipped on an empty database. See kozyr/store/migrating/steps.py.
"""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
