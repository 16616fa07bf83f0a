"""A database that a node finds to be a copy."""


def copy_of(postgres, database_url):
    """No node may be running on the original."""
    copy = postgres.new_database(empty=True)
    dump = postgres.folder / "copy.dump"
    postgres.run("pg_dump", "--format", "custom", "--file", dump, database_url)
    postgres.run("pg_restore", "--dbname", copy, dump)
    return copy
