"""The addresses at which this server can be reached."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from heatcheck.engine.refusal import Refusal

EVERY_INTERFACE = ("0.0.0.0", "::")
HOW_TO_SHARE = (
    "This link works only on this computer. For phones and other computers on your network, "
    "start heatcheck with --host 0.0.0.0 and allow it through the firewall."
)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def base_url(host: str, port: int) -> str:
    host = "127.0.0.1" if host in EVERY_INTERFACE else host
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def network_address() -> str | None:
    """This computer's likeliest address on a home network."""
    import ifaddr  # Only an invitation needs it.

    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [address for address in found if not address.startswith(("127.", "169.254."))]
    # Home routers hand out 192.168 or 10; virtual adapters mostly take 172, or an address that ends in .1.
    return min(
        usable,
        key=lambda it: (it.endswith(".1"), not it.startswith("192.168."), not it.startswith("10.")),
        default=None,
    )


def for_other_devices(host: str, port: int, base: str) -> tuple[str, str | None]:
    """The console's address as others can reach it, or the same with advice if they cannot."""
    try:
        seen_at = urlsplit(base).hostname or ""
    except ValueError:
        raise Refusal("invalid", f"“{base}” is not an address.") from None
    if not _is_loopback(seen_at):
        return base, None
    address = network_address() if host in EVERY_INTERFACE else host
    if address is None or _is_loopback(address):
        return base, HOW_TO_SHARE
    return base_url(address, port), None
