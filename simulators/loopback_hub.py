"""A Hugging Face hub on this computer, which can be told to accept requests and not answer."""

from contextlib import contextmanager, suppress
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread


class LoopbackHub(ThreadingHTTPServer):
    """Serves the files that were published to it, and 404 for any other file or revision."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.requests = []
        self.asked = Event()
        self.answering = Event()
        self.answering.set()

    def publish(self, download, content):
        for name in download.files:
            self.files[f"/{download.repository}/resolve/{download.revision}/{name}"] = content


class HubHandler(BaseHTTPRequestHandler):
    """Answers one request for a file."""

    def do_GET(self):
        hub = self.server
        hub.requests.append((self.command, self.path))
        hub.asked.set()
        hub.answering.wait()
        content = hub.files.get(self.path, b"")
        with suppress(ConnectionError):
            self.send_response(200 if content else 404)
            self.send_header("Content-Length", str(len(content)))
            if content:
                self.send_header("X-Repo-Commit", self.path.split("/")[4])
                self.send_header("ETag", sha256(content).hexdigest())
            else:
                self.send_header("X-Error-Code", "RevisionNotFound")
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(content)

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def loopback_hub():
    with LoopbackHub() as hub:
        Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.answering.set()
            hub.shutdown()
