"""What the stand-in services share: an HTTP server on 127.0.0.1, in a background thread."""

import json
import select
import socket
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Exchange(BaseHTTPRequestHandler):
    """One request and its response. Returning without a response drops the connection."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        self.close_connection = True
        self.body = self._read_body()
        self.server.service.serve(self)

    def do_GET(self):
        self.do_POST()

    def log_message(self, *_):
        pass

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in {"Connection": "close", **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def respond(self, status, body, headers=None):
        """Bytes go as they are, text as HTML, and anything else as JSON."""
        content_type = "application/octet-stream"
        if isinstance(body, str):
            body, content_type = body.encode(), "text/html"
        elif not isinstance(body, bytes):
            body, content_type = json.dumps(body).encode(), "application/json"
        self.begin(status, {"Content-Type": content_type, "Content-Length": len(body), **(headers or {})})
        self.wfile.write(body)

    def client_left(self):
        return bool(select.select([self.connection], [], [], 0)[0])

    def _read_body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self._read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while size := int(self.rfile.readline() or b"0", 16):
            chunks.append(self._read(size + 2)[:-2])
        self._read(2)
        return b"".join(chunks)

    def _read(self, size):
        data = self.rfile.read(size)
        if len(data) < size:
            raise ConnectionAbortedError
        return data


class _Server(ThreadingHTTPServer):
    daemon_threads = False  # so that closing waits for every handler
    request_queue_size = 128

    def __init__(self, service):
        super().__init__(("127.0.0.1", 0), Exchange)
        self.service = service
        self.connections = []
        self.bugs = []

    def process_request(self, request, client_address):
        self.connections.append(request)
        super().process_request(request, client_address)

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            self.bugs.append(sys.exception())


class LoopbackService:
    """A context manager. An exception in `serve` fails the test on the way out."""

    def serve(self, exchange):
        raise NotImplementedError

    def __enter__(self):
        self.closing = threading.Event()
        self._server = _Server(self)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._thread.join()
        for connection in self._server.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self._server.server_close()
        if self._server.bugs:
            raise self._server.bugs[0]
