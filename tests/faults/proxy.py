"""A loopback proxy between a command and its Neo4j, which can fail at a chosen message."""

import select
import socket
import socketserver
import threading
from contextlib import suppress

COMMIT = b"\x00\x02\xb0\x12\x00\x00"  # Bolt's COMMIT, as one chunk


class Proxy(socketserver.ThreadingTCPServer):
    """`intercept(message)` sees all that a client sends. It may answer "drop", or "lose reply"."""

    daemon_threads = True

    def __init__(self, target_port, intercept):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target_port, self.intercept = target_port, intercept
        self.uri = f"bolt://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        client = self.request
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target_port)) as neo4j:
            for end in (client, neo4j):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := (source := select.select([client, neo4j], [], [])[0][0]).recv(1 << 20):
                if source is neo4j:
                    client.sendall(data)
                    continue
                verdict = self.server.intercept(data)
                if verdict == "drop":
                    return
                neo4j.sendall(data)
                if verdict == "lose reply":
                    neo4j.recv(1 << 20)
                    return
