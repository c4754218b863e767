"""What the server prints when it starts."""

import os
import sys

from server.net.invites import Invites, in_container, is_loopback, link_to
from shared.qr import qr_for_terminal, qr_rows


def banner(invites: Invites) -> str:
    port, links = invites.port, invites.links()
    lines = [f"Hangman is running on port {port}. Ctrl-C stops it.", ""]
    if links:
        lines += ["To play from another computer:", *(f"  hangman join {link}" for link in links)]
        lines += [f"Or open {links[0]} in a browser or on a phone."]
        if sys.stdout.encoding.lower() == "utf-8":
            # A Windows console may print escape codes as text. It is dark, which suits the code without them.
            colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and sys.platform != "win32"
            lines += ["", qr_for_terminal(qr_rows(links[0]), colour)]
    elif in_container() and not is_loopback(invites.bound_to):
        lines += [
            "This is a container, so players use the host computer's address and the published port:",
            f"  hangman join HOST:{port}      or in a browser: http://HOST:{port}/",
            "Set HANGMAN_PUBLIC_URL (--public-url) to get a link and a QR code here.",
        ]
    else:
        link = link_to(invites.bound_to if is_loopback(invites.bound_to) else "localhost", port)
        lines += ["Only this computer can reach it:", f"  hangman join {link}", f"Or open {link} in a browser."]
    return "\n".join(lines) + "\n"
