"""The shop's page, with Kozyr's web table in a frame and in the shop's own colours.

Run `python club.py FOLDER [PORT]`, with the folder of identity.py and the address of Kozyr's web
table in KOZYR_WEB. The server has to name this page's origin in --embed-origins.
"""

import html
import os
import sys
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from identity import token

TABLE = os.environ.get("KOZYR_WEB", "http://127.0.0.1:8080/")
PAGE = Path(__file__).with_name("club.html").read_text().replace("TABLE", html.escape(TABLE))
USERS = ("ann", "boris")


class Club(ThreadingHTTPServer):
    def __init__(self, folder: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), Visit)
        self.folder = folder


class Visit(BaseHTTPRequestHandler):
    server: Club

    def do_GET(self) -> None:
        # This cookie stands in for the shop's real sign-in, and lets anybody be either user.
        cookie = SimpleCookie(self.headers["cookie"]).get("user")
        user = cookie.value if cookie else USERS[0]
        if self.path == "/":
            self.answer("text/html", PAGE)
        elif self.path == "/token" and user in USERS:
            self.answer("text/plain", token(self.server.folder, user))
        else:
            self.send_error(404)

    def answer(self, kind: str, text: str) -> None:
        self.send_response(200)
        self.send_header("content-type", f"{kind}; charset=utf-8")
        self.send_header("cache-control", "no-store")
        self.end_headers()
        self.wfile.write(text.encode())


if __name__ == "__main__":
    with Club(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 8000) as club:
        print(f"The club is at http://localhost:{club.server_port}/", flush=True)
        club.serve_forever()
