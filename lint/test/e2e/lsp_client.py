"""A small client for `cudalint --lsp`, for the tests and the benchmark."""

import json
import os
import re
import select
import subprocess
import time
from pathlib import Path
from typing import Any

from harness import CUDALINT, environment

Json = dict[str, Any]


class Client:
    def __init__(self, folder: Path, *arguments: str, **variables: str) -> None:
        self.process = subprocess.Popen(
            [CUDALINT, "--lsp", *arguments],
            cwd=folder,
            env=environment(**variables),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.received = b""
        self.last_id = 0
        self.version = 0
        self.capabilities = self.request("initialize", {"capabilities": {}})["result"]
        self.notify("initialized", {})

    def close(self) -> None:
        self.process.communicate(timeout=60)

    def send_bytes(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send_body(self, body: bytes) -> None:
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def notify(self, method: str, params: Any, **fields: Any) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **fields}
        self.send_body(json.dumps(message).encode())

    def receive(self) -> Json:
        assert self.process.stdout
        deadline = time.monotonic() + 300
        while True:
            header = re.match(rb"Content-Length: (\d+)\r\n\r\n", self.received)
            if header and len(self.received) >= (end := header.end() + int(header[1])):
                body, self.received = self.received[header.end() : end], self.received[end:]
                return json.loads(body)
            if not select.select([self.process.stdout], [], [], deadline - time.monotonic())[0]:
                raise TimeoutError(f"no message after {self.received!r}")
            chunk = os.read(self.process.stdout.fileno(), 1 << 16)
            if not chunk:
                raise EOFError("the server has ended")
            self.received += chunk

    def request(self, method: str, params: Any) -> Json:
        self.last_id += 1
        self.notify(method, params, id=self.last_id)
        while (message := self.receive()).get("id") != self.last_id:
            pass
        return message

    def open(self, path: Path, text: str) -> None:
        self.version += 1
        document = {"uri": path.as_uri(), "languageId": "cuda", "version": self.version}
        self.notify("textDocument/didOpen", {"textDocument": {**document, "text": text}})

    def change(self, path: Path, text: str, **fields: Any) -> None:
        self.version += 1
        document = {"uri": path.as_uri(), "version": self.version}
        changes = [{"text": text, **fields}]
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})

    def published(self, path: Path) -> Json:
        while (params := self.receive().get("params", {})).get("uri") != path.as_uri():
            pass
        return params

    def diagnostics(self, path: Path) -> list[Json]:
        return self.published(path)["diagnostics"]

    def resident_kib(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0])

    def descriptor_count(self) -> int:
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def checks(self) -> list[int]:
        """The processes that the server has started."""
        pid = self.process.pid
        return [int(p) for p in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
