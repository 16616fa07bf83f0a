"""Each tenant's policy."""

from sqlalchemy import Column, Connection, LargeBinary, Text, bindparam, select

from kozyr.features.player_data import PlayerData, feature_table
from kozyr.store.engines.prepared import Fetcher, PreparedQuery
from kozyr.store.locks import put
from kozyr.v1.lobby_service_pb2 import TenantPolicy

tenants = feature_table(
    "tenants",
    PlayerData(),
    Column("tenant", Text, primary_key=True),
    Column("policy", LargeBinary, nullable=False),
)

POLICY = select(tenants.c.policy).where(tenants.c.tenant == bindparam("tenant"))
_FETCH = PreparedQuery(POLICY)


def policy_of(connection: Connection, tenant: str) -> TenantPolicy:
    return TenantPolicy.FromString(connection.scalar(POLICY, {"tenant": tenant}) or b"")


async def fetch_policy(source: Fetcher, tenant: str) -> TenantPolicy:
    rows = await source.fetch(_FETCH, {"tenant": tenant})
    return TenantPolicy.FromString(rows[0][0] if rows else b"")


def set_policy(connection: Connection, tenant: str, policy: TenantPolicy) -> None:
    put(connection, tenants, [{"tenant": tenant, "policy": policy.SerializeToString()}])


def all_policies(connection: Connection) -> dict[str, TenantPolicy]:
    return {
        row.tenant: TenantPolicy.FromString(row.policy)
        for row in connection.execute(select(tenants))
    }
