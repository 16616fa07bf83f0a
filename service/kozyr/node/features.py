"""The one list of features. Each may use only those before it."""

from kozyr.api.auth.tokens import Tokens
from kozyr.bots.pool import BotPool
from kozyr.features.accounts import Accounts
from kozyr.features.chat import Chat
from kozyr.features.disputes import Disputes
from kozyr.features.entries import Entries
from kozyr.features.feed import Feed
from kozyr.features.friends import Friends
from kozyr.features.host import Host
from kozyr.features.inbox import Inbox
from kozyr.features.lobby import Lobby
from kozyr.features.match_logs import MatchLogs
from kozyr.features.matchmaking import Matchmaking
from kozyr.features.moderation import Moderation
from kozyr.features.privacy import Privacy
from kozyr.features.ratings import Ratings
from kozyr.features.rematch import Rematch
from kozyr.features.reminders import Reminders
from kozyr.features.retention import Retention
from kozyr.features.reviews import Reviews
from kozyr.features.telegram import Telegram
from kozyr.features.tenants import Tenants
from kozyr.features.tournaments import Tournaments
from kozyr.features.webhooks import Webhooks
from kozyr.node.server_settings import PlatformSettings
from kozyr.runtime.sealing.keys import WrappingKeys


def plug_features(
    host: Host,
    settings: PlatformSettings,
    tokens: Tokens,
    guests_allowed: bool,
    keys: WrappingKeys,
    bots: BotPool,
) -> Accounts:
    """Gives the accounts, which sign-in has to ask."""
    feed = Feed(host)
    tenants = Tenants(host, feed)
    accounts = Accounts(host, feed, tenants, tokens, guests_allowed)
    Telegram(host, accounts, tokens, settings.telegram_token())
    moderation = Moderation(host, feed, accounts)
    Chat(host, tenants, accounts, moderation)
    Friends(host, tenants, moderation)
    Ratings(host, feed, tenants)
    entries = Entries(host, feed, tenants)
    lobby = Lobby(host, tenants, accounts, moderation, entries)
    Rematch(host, lobby)
    Matchmaking(host, feed, lobby)
    Tournaments(host, feed, entries, lobby)
    Inbox(host, feed)
    Reminders(host, feed)
    Webhooks(host, feed, keys, settings.hosts(), settings.max_webhook_seconds)
    disputes = Disputes(host)
    Reviews(host, disputes, bots)
    Privacy(host, feed, accounts, disputes)
    Retention(host, tenants, accounts)
    MatchLogs(host, feed)
    return accounts
