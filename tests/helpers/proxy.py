"""A loopback SOCKS5 proxy that leads to one loopback server, whatever it is asked for."""

import select
import socket
import threading
from contextlib import contextmanager
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


@contextmanager
def serve_socks(target_url):
    class Handler(BaseRequestHandler):
        def handle(self):
            client = self.request
            for agreement in (b"\5\0", b"\5\0\0\1" + bytes(6)):  # No login; connected.
                client.recv(512)
                client.sendall(agreement)
            proxy.connections += 1
            with socket.create_connection(("127.0.0.1", urlsplit(target_url).port)) as target:
                other = {client: target, target: client}
                while data := (ready := select.select(other, [], [])[0][0]).recv(2**16):
                    other[ready].sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.daemon_threads, proxy.connections = True, 0
        proxy.url = f"socks5://127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
