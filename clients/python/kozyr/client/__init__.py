"""The Python client of Kozyr. The API's messages are in `kozyr.v1`."""

from kozyr.client.blocking import Client, Table
from kozyr.client.client import AsyncClient
from kozyr.client.errors import (
    CallError,
    CommitmentError,
    KozyrError,
    Refused,
    Unreachable,
    VerificationError,
)
from kozyr.client.evidence import Evidence
from kozyr.client.moves import is_over, legal_moves
from kozyr.client.table import AsyncTable
from kozyr.core.refusals import Reason

__all__ = [
    "AsyncClient",
    "AsyncTable",
    "CallError",
    "Client",
    "CommitmentError",
    "Evidence",
    "KozyrError",
    "Reason",
    "Refused",
    "Table",
    "Unreachable",
    "VerificationError",
    "is_over",
    "legal_moves",
]
