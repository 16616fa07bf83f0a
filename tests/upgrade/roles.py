"""The two roles of the manual: one owns the tables, and the other serves."""

import secrets
import subprocess
from typing import NamedTuple

from scripts.find_postgres import require


class Roles(NamedTuple):
    owner: str
    node: str
    owner_url: str
    node_url: str

    @classmethod
    def on_new_database(cls, postgres):
        name = f"test_{secrets.token_hex(6)}"
        owner, node = f"{name}_owner", f"{name}_node"
        postgres.sql(f"CREATE ROLE {owner} LOGIN; CREATE ROLE {node} LOGIN")
        postgres.sql(f"CREATE DATABASE {name} OWNER {owner}")
        urls = (postgres.url(name).replace("kozyr@", f"{role}@") for role in (owner, node))
        return cls(owner, node, *urls)

    def grant(self, checkout):
        script = (checkout / "deploy/grants.sql").read_text().replace("kozyr_node", self.node)
        command = [require() / "psql", "-Xq", "--set", "ON_ERROR_STOP=1", self.owner_url]
        subprocess.run(command, input=script, text=True, check=True)
