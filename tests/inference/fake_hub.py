"""A model hub on the loopback interface, with one tiny model."""

import hashlib
import json
import struct
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NAME = "acme/tiny"
COMMIT = "c" * 40

_SIZE = 50_000
_HEADER = json.dumps({"w": {"dtype": "U8", "shape": [_SIZE], "data_offsets": [0, _SIZE]}}).encode()
SAFE_FILES = {
    "config.json": b'{"model_type": "tiny"}',
    "tokenizer.json": b'{"model": {}}',
    "tokenizer_config.json": b"{}",
    "model.safetensors": struct.pack("<Q", len(_HEADER)) + _HEADER + bytes(_SIZE),
}
_FILES = SAFE_FILES | {"pytorch_model.bin": b"pickle", "modeling.py": b"code", "onnx/x.json": b"1"}


class FakeHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.cuts_weights = False
        self.weights_may_flow = threading.Event()
        self.weights_may_flow.set()


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self._begin()

    def do_GET(self):
        body = self._begin()
        if self.path.endswith(".safetensors"):
            self.server.weights_may_flow.wait()
            body = body[: len(body) // 2] if self.server.cuts_weights else body
        self.wfile.write(body)

    def _begin(self):
        self.server.requests.append(self.path)
        if self.path.startswith(f"/api/models/{NAME}/tree/{COMMIT}"):
            listing = [
                {"type": "file", "path": name, "size": len(data), "oid": _digest(data)}
                for name, data in _FILES.items()
            ]
            body = json.dumps(listing).encode()
        else:
            body = _FILES.get(self.path.removeprefix(f"/{NAME}/resolve/{COMMIT}/"), b"")
        is_resumed = self.server.cuts_weights and self.server.requests.count(self.path) > 2
        is_refused = not body or is_resumed
        body = b"" if is_refused else body
        self.send_response(403 if is_refused else 200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", _digest(body))
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        return body

    def log_message(self, *_):
        pass


def _digest(data):
    return hashlib.sha1(data).hexdigest()
