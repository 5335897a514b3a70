"""A stand-in for an OpenAI-compatible server, on loopback, that answers from a script."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Response:
    body: object
    """Text, or data to send as JSON."""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    """Seconds before anything is sent."""
    drip: float = 0
    """Seconds between the bytes of the body."""


def says(content, finish_reason="stop", usage=None, logprobs=None, **timing):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return Response({"choices": [choice | {"logprobs": logprobs}], "usage": usage}, **timing)


def fails(status, message="It went wrong."):
    return Response({"error": {"message": message}}, status, {"retry-after-ms": "1"})


class StandIn(ThreadingHTTPServer):
    """Gives its responses in turn, and the last one from then on. Keeps what it was sent.

    A function in the script gives the response to the body of a request.
    """

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.paths, self.headers, self.bodies = [], [], []
        self.stopping = threading.Event()


@contextmanager
def serving(*script):
    with StandIn(script) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.stopping.set()
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        response = server.script[min(len(server.bodies), len(server.script) - 1)]
        server.paths.append(self.path)
        server.headers.append({name.lower(): value for name, value in self.headers.items()})
        server.bodies.append(body := json.loads(self.rfile.read(int(self.headers["content-length"]))))
        response = response(body) if callable(response) else response
        server.stopping.wait(response.delay)
        with suppress(ConnectionError):
            self._send(response)

    def _send(self, response):
        is_text = isinstance(response.body, str)
        body = (response.body if is_text else json.dumps(response.body)).encode()
        headers = {
            "content-type": "text/html" if is_text else "application/json",
            "content-length": len(body),
        }
        self.send_response(response.status)
        for name, value in (headers | response.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        for piece in [bytes([byte]) for byte in body] if response.drip else [body]:
            self.wfile.write(piece)
            self.server.stopping.wait(response.drip)

    def log_message(self, *args):
        """Keep the tests' output clean."""
