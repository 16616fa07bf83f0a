-- What the role kozyr_node needs in order to serve, and kozyr_archiver to archive and expire.
-- Run it as the tables' owner, with the same
-- search_path as the nodes, after each migration. It grants nothing on other applications' tables.
BEGIN;
GRANT SELECT, INSERT ON entries, feed, match_reviews, signing_keys TO kozyr_node;
GRANT SELECT, INSERT, UPDATE ON facts, history, matches, players, tags, tenants, uptime TO kozyr_node;
GRANT SELECT, INSERT, UPDATE, DELETE ON outbox, standings, tickets, vigils, webhooks TO kozyr_node;
GRANT SELECT, INSERT, UPDATE, DELETE ON player_blocks, player_reports, player_signals TO kozyr_node;
GRANT SELECT, INSERT, UPDATE ON erasures, expired_standings, granted_entries TO kozyr_node;
GRANT SELECT, INSERT, UPDATE, DELETE ON friends, hidden_players, online_players, rank_marks, telegram_users TO kozyr_node;
GRANT SELECT, INSERT, UPDATE, DELETE ON tournament_players TO kozyr_node;
GRANT SELECT, INSERT, UPDATE ON tournaments, tournament_tables TO kozyr_node;
GRANT SELECT, INSERT, DELETE ON retention_holds TO kozyr_node;
GRANT SELECT ON archive_files, archived_matches, feed_horizons TO kozyr_node;
GRANT DELETE ON players TO kozyr_node;
GRANT SELECT, INSERT, DELETE ON match_incidents TO kozyr_node;
GRANT SELECT, USAGE ON SEQUENCE outbox_id_seq TO kozyr_node;
DO $$
DECLARE
  home regnamespace := (SELECT relnamespace FROM pg_class WHERE oid = 'entries'::regclass);
  versions regclass := coalesce(to_regclass('kozyr_alembic_version'), to_regclass('alembic_version'));
BEGIN
  IF NOT has_schema_privilege('kozyr_node', home, 'USAGE') THEN
    EXECUTE format('GRANT USAGE ON SCHEMA %s TO kozyr_node', home);
  END IF;
  EXECUTE format('GRANT SELECT ON %s TO kozyr_node', versions);
  IF to_regrole('kozyr_archiver') IS NOT NULL THEN -- it is also a member of kozyr_node
    GRANT INSERT, UPDATE, DELETE ON archive_files, archived_matches, feed_horizons TO kozyr_archiver;
    GRANT DELETE ON entries, feed, matches, tags, history, match_reviews TO kozyr_archiver;
    GRANT DELETE ON erasures, expired_standings, granted_entries TO kozyr_archiver;
    GRANT DELETE ON tournaments, tournament_tables TO kozyr_archiver;
  END IF;
END $$;
COMMIT;
