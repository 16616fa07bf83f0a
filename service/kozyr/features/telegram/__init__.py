"""Signing in the users of a Telegram Mini App."""

from kozyr.api.auth.tokens import Tokens
from kozyr.features.accounts import Accounts
from kozyr.features.host import Host
from kozyr.features.telegram import tables
from kozyr.features.telegram.handlers import TelegramSignIn


class Telegram:
    def __init__(self, host: Host, accounts: Accounts, tokens: Tokens, bot_token: str) -> None:
        host.handlers.append(TelegramSignIn(host, tokens, bot_token))
        accounts.players.with_erasure.append(tables.unlink_unless_suspended)
