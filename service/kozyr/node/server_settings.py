"""What `kozyr serve` can be told, apart from its keys, its database and its limits."""

import re
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import click

from kozyr.api.auth.proxies import TrustedProxies
from kozyr.api.transport.addresses import Address, Tls
from kozyr.core.text import either

if TYPE_CHECKING:  # `--help` should not wait for the server's modules
    from kozyr.api.auth.providers import Provider
    from kozyr.features.webhooks.hosts import WebhookHosts

DEFAULT_LISTEN = Address("127.0.0.1", 50051)
DEFAULT_HTTP_LISTEN = Address("127.0.0.1", 8080)
ORIGIN = re.compile(r"https?://[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?", re.ASCII | re.IGNORECASE)
MOST_EMBED_ORIGINS = 50
TELEGRAM_WEB = "https://web.telegram.org"
TELEGRAM_TOKEN = re.compile(r"[0-9]+:[A-Za-z0-9_-]+")


@dataclass(frozen=True)
class ServerSettings:
    listen: Annotated[Address, "Where gRPC is served."] = DEFAULT_LISTEN
    http_listen: Annotated[
        Address | None,
        "Where Connect, gRPC-Web and the web table are served. "
        f"By default {DEFAULT_HTTP_LISTEN}, or a free port if that is taken.",
    ] = None
    tls_cert: Annotated[Path | None, "A PEM certificate chain. With it, both ports use TLS."] = None
    tls_key: Annotated[Path | None, "The certificate's PEM private key."] = None
    guests: Annotated[
        bool | None,
        "Whether guests may sign in. "
        "By default, only if both ports are on loopback and there are no --identity-providers.",
    ] = None
    cors_origins: Annotated[str, "Other sites whose pages may call the API, with commas."] = ""
    embed_origins: Annotated[
        str, "Other sites whose pages may show the web table in a frame, with commas."
    ] = ""
    trusted_proxies: Annotated[
        str, "Addresses or networks of proxies whose X-Forwarded-For is believed, with commas."
    ] = ""
    bot_workers: Annotated[int, "Processes for hard and expert bots, and for reviews."] = 1
    bot_think_ms: Annotated[int, "How long a hard or expert bot thinks about a move."] = 50
    bot_pause_ms: Annotated[int, "The least time that a bot's move takes."] = 700
    own_bots: Annotated[
        str, "Your own bots in place of levels: LEVEL=NAME or LEVEL=module:name, with commas."
    ] = ""
    database_timeout_seconds: Annotated[
        int, "How long Postgres may be silent before it counts as away. 0 waits for ever."
    ] = 15
    nats_url: Annotated[
        str | None, "nats://HOST:PORT, or several with commas. Without it, LISTEN/NOTIFY."
    ] = None
    drain_seconds: Annotated[
        int, "How long to go on serving after SIGTERM, unready, while proxies notice."
    ] = 0
    otlp_url: Annotated[
        str | None, "An OpenTelemetry collector for traces, such as http://localhost:4318."
    ] = None

    def allows_guests(self, has_providers: bool) -> bool:
        if self.guests is not None:
            return self.guests
        http_listen = self.http_listen or DEFAULT_HTTP_LISTEN
        return self.listen.is_loopback and http_listen.is_loopback and not has_providers

    def proxies(self) -> TrustedProxies:
        try:
            return TrustedProxies(self.trusted_proxies)
        except ValueError as error:
            raise click.UsageError(f"Cannot use --trusted-proxies: {error}") from None

    def embedders(self) -> list[str]:
        """They go into a header, and the table takes a token from them, so each is exact."""
        origins = self.embed_origins.replace(",", " ").split()
        if len(origins) > MOST_EMBED_ORIGINS:
            raise click.UsageError(f"--embed-origins may name {MOST_EMBED_ORIGINS} sites at most")
        for origin in origins:
            if not ORIGIN.fullmatch(origin):
                example = "an origin such as https://club.example"
                raise click.UsageError(f"Cannot use --embed-origins: {origin!r} is not {example}")
        return origins

    def own_bots_by_level(self) -> dict[str, str]:
        from kozyr.bots.levels import LEVELS

        names: dict[str, str] = {}
        for item in self.own_bots.replace(",", " ").split():
            level, _, name = item.partition("=")
            if level not in LEVELS or not name:
                form = f"LEVEL=BOT, where the level is {either(LEVELS)}"
                raise click.UsageError(f"Cannot use --own-bots: {item!r} is not {form}")
            if level in names:
                raise click.UsageError(f"Cannot use --own-bots: it names {level} twice")
            names[level] = name
        if names and not self.bot_workers:
            raise click.UsageError("--own-bots needs --bot-workers of at least 1")
        return names

    def tls(self) -> Tls | None:
        if self.tls_cert is None and self.tls_key is None:
            return None
        if self.tls_cert is None or self.tls_key is None:
            raise click.UsageError("TLS needs both --tls-cert and --tls-key")
        try:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(self.tls_cert, self.tls_key, password="")
        except OSError as error:
            mismatch = isinstance(error, ssl.SSLError)
            cause = "they are not a PEM certificate and its key" if mismatch else error.strerror
            raise click.ClickException(
                f"Cannot use {self.tls_cert} and {self.tls_key}: {cause}"
            ) from None
        return Tls(self.tls_cert, self.tls_key)


@dataclass(frozen=True)
class LogSettings:
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"],
        "The least that is logged. At debug, each call and each entry has a line.",
    ] = "info"
    log_format: Annotated[Literal["text", "json"], "The form of the lines on stderr."] = "text"


@dataclass(frozen=True)
class PlatformSettings:
    identity_providers: Annotated[
        Path | None, "A TOML file of the issuers whose JWTs are accepted beside Kozyr's own."
    ] = None
    telegram_token_file: Annotated[
        Path | None, "A file with the token of the Telegram bot whose Mini App is the web table."
    ] = None
    webhook_hosts: Annotated[
        str, "Where webhooks may go: HOST or HOST:PORT, with commas. By default, nowhere."
    ] = ""
    max_webhook_seconds: Annotated[int, "How long a webhook's endpoint may take to answer."] = 10

    def providers(self) -> "list[Provider]":
        from kozyr.api.auth.providers import read_providers

        try:
            return read_providers(self.identity_providers) if self.identity_providers else []
        except ValueError as error:
            raise click.ClickException(f"Cannot use {self.identity_providers}: {error}") from None

    def telegram_token(self) -> str:
        if (path := self.telegram_token_file) is None:
            return ""
        try:
            token = path.read_text("utf-8-sig").strip()
        except OSError as error:
            raise click.ClickException(f"Cannot use {path}: {error.strerror}") from None
        except UnicodeError:
            raise click.ClickException(f"Cannot use {path}: it is not UTF-8 text") from None
        if not TELEGRAM_TOKEN.fullmatch(token):
            form = "a bot's token and nothing else, such as 123456:AAbb"
            raise click.ClickException(f"Cannot use {path}: it must hold {form}")
        return token

    def hosts(self) -> "WebhookHosts":
        from kozyr.features.webhooks.hosts import WebhookHosts

        try:
            return WebhookHosts(self.webhook_hosts)
        except ValueError as error:
            raise click.ClickException(f"Cannot use --webhook-hosts: {error}") from None
