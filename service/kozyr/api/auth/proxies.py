"""The address of a caller who has no token, and whom only that address tells from others."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

IPV6_PREFIX = 64  # one subscriber can choose any address within it


class TrustedProxies:
    def __init__(self, networks: str = "") -> None:
        """Addresses or networks, with commas. Raises ValueError if one is neither."""
        self._networks = [ip_network(text) for text in networks.replace(",", " ").split()]

    def caller_address(self, peer: str, forwarded_for: str) -> str:
        """Each proxy appends the address that it saw, so only the list's end can be believed."""
        if (address := _parsed(peer)) is None:
            return peer
        for hop in reversed(forwarded_for.split(",")):
            trusted = any(address in network for network in self._networks)
            if not trusted or (earlier := _parsed(hop)) is None:
                break
            address = earlier
        if isinstance(address, IPv6Address):
            return str(IPv6Network((int(address), IPV6_PREFIX), strict=False))
        return str(address)


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, as in 192.0.2.1:443 or [2001:db8::1]:443."""
    host = text.strip().partition("]")[0].lstrip("[")
    try:
        address = ip_address(host.partition(":")[0] if host.count(":") == 1 else host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
