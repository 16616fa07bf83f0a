"""Whether nodes serve, on one release, and with no match held."""

from sqlalchemy import Connection

from kozyr.core.text import counted, printable
from kozyr.match.times import SECOND
from kozyr.node.doctor.findings import Findings, safe, unchecked, unsafe
from kozyr.runtime.deployment.rollouts import ABSENCE
from kozyr.store.levels import feature_level
from kozyr.store.log.uptime import Period, live_nodes
from kozyr.store.restores import count_held


def check_nodes(connection: Connection, now: int) -> Findings:
    if nodes := live_nodes(connection, now):
        yield safe(f"The deployment is served by {counted(len(nodes), 'node')}.")
    else:
        yield unsafe("No node is serving. Start one, or ask a running one's /readyz for the cause.")


def check_releases(connection: Connection, now: int) -> Findings:
    nodes, level = live_nodes(connection, now), feature_level(connection)
    if not nodes:
        yield unchecked("Only a node that serves tells its release.")
    elif len({(node.release, node.level) for node in nodes}) > 1:
        yield unsafe(
            f"The nodes run different releases: {', '.join(sorted(set(map(_described, nodes))))}. "
            "Finish the upgrade, since what the newest one adds is refused until then."
        )
    elif level < nodes[0].level:
        yield unsafe(
            f"The nodes have feature level {nodes[0].level}, and the database is still at {level}. "
            f"It rises {ABSENCE // SECOND} seconds after the last older node has stopped. "
            "If it does not, look for an older node that keeps restarting."
        )
    else:
        release = printable(nodes[0].release or "0.2.0")
        yield safe(f"Every node runs {release}, and the feature level is {level}.")


def _described(node: Period) -> str:
    return printable(f"{node.release} on {node.host}" if node.release else node.node_name)


def check_held(connection: Connection) -> Findings:
    if held := count_held(connection):
        yield unsafe(
            f"The database has gone back in time, and holds {held:,} of the matches that were "
            "under way. To abort or release them, run: kozyr held"
        )
    else:
        yield safe("No match is held.")
