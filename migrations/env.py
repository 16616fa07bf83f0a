"""Migrations run through `kozyr migrate`, on its connection and in its transaction."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
