-- What the role kozyr_node needs in order to serve. Run it as the tables' owner, after each migration.
BEGIN;
GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA public TO kozyr_node;
GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO kozyr_node;
GRANT DELETE ON outbox, standings, tickets, vigils, webhooks TO kozyr_node;
REVOKE UPDATE ON entries, feed, signing_keys FROM kozyr_node;
REVOKE INSERT, UPDATE ON alembic_version FROM kozyr_node;
COMMIT;
