"""Each tenant's policy."""

from sqlalchemy import Connection, bindparam, select

from kozyr.store.locks import put
from kozyr.store.platform.tables import tenants
from kozyr.v1.lobby_service_pb2 import TenantPolicy

_POLICY = select(tenants.c.policy).where(tenants.c.tenant == bindparam("tenant"))


def policy_of(connection: Connection, tenant: str) -> TenantPolicy:
    return TenantPolicy.FromString(connection.scalar(_POLICY, {"tenant": tenant}) or b"")


def set_policy(connection: Connection, tenant: str, policy: TenantPolicy) -> None:
    put(connection, tenants, [{"tenant": tenant, "policy": policy.SerializeToString()}])
