"""The feature level, and what each node says of itself."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for name in ("node_id", "host", "release", "signing_keys", "token_keys", "survived_in"):
        op.add_column("uptime", sa.Column(name, sa.Text))
    op.add_column("uptime", sa.Column("level", sa.Integer, nullable=False, server_default="2"))
    op.add_column(
        "uptime", sa.Column("stopped", sa.Boolean, nullable=False, server_default=sa.false())
    )
    if op.get_bind().dialect.name == "postgresql":
        _shut_out_nodes_that_know_no_level()
    op.execute("INSERT INTO facts (name, value) VALUES ('feature_level', '2')")
    # Migration 0005 turned sealing off for the sake of 0.1.0's nodes, and those have stopped.
    op.execute(
        "UPDATE facts"
        " SET value = coalesce((SELECT value FROM facts WHERE name = 'signing_key'), '')"
        " WHERE name = 'sealing_key' AND value = 'off'"
        " AND EXISTS (SELECT 1 FROM facts WHERE name = 'journal_since')"
    )


def _shut_out_nodes_that_know_no_level() -> None:
    """A node of 0.2.0 that was frozen or cut off may come back after the level has risen. It takes
    this error for an outage, and cannot write `last_recovery` to end that."""
    op.execute(
        "CREATE FUNCTION refuse_old_node() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "IF (SELECT value::int FROM facts WHERE name = 'feature_level') > 2 THEN "
        "RAISE EXCEPTION 'the deployment has moved on to a later release. Upgrade this node' "
        "USING ERRCODE = 'cannot_connect_now'; END IF; RETURN NEW; END $$"
    )
    for table, is_old in (("uptime", "NEW.level = 2"), ("facts", "NEW.name = 'last_recovery'")):
        op.execute(
            f"CREATE TRIGGER {table}_no_old_node BEFORE INSERT ON {table} "
            f"FOR EACH ROW WHEN ({is_old}) EXECUTE FUNCTION refuse_old_node()"
        )
