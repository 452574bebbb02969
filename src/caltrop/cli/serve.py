"""`caltrop serve`"""

import threading
import webbrowser

from caltrop.cli import show
from caltrop.cli.parsing import Parser
from caltrop.odds.question import whole


def run(arguments: list[str]) -> None:
    parser = Parser("serve", "Opens the app in your browser.")
    parser.add_argument("--port", metavar="N", help="The port to listen on. A free one, if left out.")
    parser.add_argument("--no-browser", action="store_true", help="Print the link, and open nothing.")
    parser.add_argument("--share", action="store_true", help="Put the player screen on your local network.")
    found = parser.read(arguments)
    port = None if found.port is None else whole("port", found.port, 0, 65535)

    import segno  # Imported late, so that `--help` and a refusal are quick.

    from caltrop.web import server
    from caltrop.web.access import Access, kept_players_key

    with server.listen(server.EVERY_NETWORK if found.share else server.LOOPBACK, port) as listener:
        port = listener.getsockname()[1]
        address, *others = server.network_addresses() if found.share else [server.LOOPBACK]
        access = Access(f"http://{address}:{port}", found.share, players_key=kept_players_key())
        here = f"http://{server.LOOPBACK}:{port}{access.gm_path}"
        if found.share:
            print(f"{show.bold('Players')} open {access.players_url}\n")
            segno.make_qr(access.players_url).terminal(compact=True)
            if others:
                print(f"If that does not open, try {' or '.join(others)} in place of {address}.")
            print(f"\n{show.bold('The GM')} opens {here}")
            print(f"or, on another device, {access.origin}{access.gm_path}")
            print("Keep the GM's link secret. Its last part is the HTTP API's bearer token.")
        else:
            print(f"Caltrop is at {show.bold(here)}")
        print(show.quiet("Ctrl+C stops it."), flush=True)
        if not found.no_browser:
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
        server.server(access).run([listener])
