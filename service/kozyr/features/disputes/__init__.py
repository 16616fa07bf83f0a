"""What answers a complaint: a match's proof, its journal, and reports on luck and on pairs."""

from kozyr.features.disputes.analyses import Analyses
from kozyr.features.disputes.evidence import Evidence
from kozyr.features.disputes.incidents import Incidents
from kozyr.features.host import Host


class Disputes:
    def __init__(self, host: Host) -> None:
        self.evidence = Evidence(host.watches)
        incidents = Incidents(host.watches)
        host.handlers += [self.evidence, incidents, Analyses(host.matches, host.streams)]
