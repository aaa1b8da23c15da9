"""Whom a limit counts against."""

from ipaddress import ip_network


def caller_address(host: str) -> str:
    """An IPv4 address, or an IPv6 address's /64, since one household has the whole of that."""
    if ":" not in host or "." in host:
        return host.rpartition(":")[2]
    try:
        return str(ip_network(f"{host.partition('%')[0]}/64", strict=False))
    except ValueError:
        return host
