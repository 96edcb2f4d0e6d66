"""A loopback HTTP server that answers from a function."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict  # Names are in lower case.
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Reply:
    body: object = b""  # Bytes and text go as they are, anything else as JSON.
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None  # The connection closes after this many bytes of the body.


@dataclass
class Drip:
    """A reply without end, a byte at a time, so that no timeout for silence ever strikes."""

    in_headers: bool = False
    begun: threading.Event = field(default_factory=threading.Event)
    hung_up: threading.Event = field(default_factory=threading.Event)  # By the client.


@dataclass
class Server:
    answer: Callable
    url: str = ""
    requests: list = field(default_factory=list)


class _Listener(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        address = urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        sent = self.rfile.read(int(headers.get("content-length", 0)))
        query = dict(parse_qsl(address.query))
        request = Request(self.command, address.path, query, headers, sent)
        self.server.served.requests.append(request)
        reply = self.server.served.answer(request)
        with suppress(ConnectionError):  # The client may have timed out.
            if isinstance(reply, Iterator):
                self.send_events(reply)
            elif isinstance(reply, Drip):
                self.drip(reply)
            else:
                self.send(reply if isinstance(reply, Reply) else Reply(reply))

    def send(self, reply):
        body = reply.body if isinstance(reply.body, bytes | str) else json.dumps(reply.body)
        body = body.encode() if isinstance(body, str) else body
        self.send_response_only(reply.status)
        defaults = {"Content-Type": "application/json", "Content-Length": len(body)}
        for name, value in {**defaults, **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: reply.cut_at])

    def drip(self, drip):
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + (b"Slow:" if drip.in_headers else b"\r\n"))
        drip.begun.set()
        try:
            while not self.server.stopped.wait(0.01):
                self.wfile.write(b" ")
        finally:
            drip.hung_up.set()

    def send_events(self, events):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in events:
            data = event if isinstance(event, str) else json.dumps(event)
            self.wfile.write(f"data: {data}\n\n".encode())

    do_GET = do_POST = respond

    def log_message(self, *_):
        pass


@contextmanager
def serve(answer, tls=None):
    """`answer(request)` returns a Reply, a Drip, a body, or an iterator of server-sent events."""
    with _Listener(("127.0.0.1", 0), _Handler) as listener:
        if tls:
            listener.socket = tls.wrap_socket(listener.socket, server_side=True)
        url = f"{'https' if tls else 'http'}://127.0.0.1:{listener.server_port}"
        listener.served, listener.stopped = Server(answer, url), threading.Event()
        threading.Thread(target=listener.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield listener.served
        finally:
            listener.stopped.set()
            listener.shutdown()
