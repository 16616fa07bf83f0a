"""Migrations run through `kozyr migrate`, on its connection and in its transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
