"""Serves the app to a browser on this computer. Each page that opens gets a process of its own."""

import asyncio
import os
import shlex
import socket
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from aiohttp import web
from textual_serve.server import Server

from generation.errors import UndercroftError

HOST = "127.0.0.1"
_RUN_APP = [sys.executable, "-P", "-c", "from app.cli import main; main()"]


class LocalServer(Server):
    def __init__(self, port: int, app_arguments: Sequence[str] = ()) -> None:
        """Port 0 picks a free one."""
        quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
        super().__init__(
            quote([*_RUN_APP, *app_arguments]),
            host=HOST,
            port=_free_port(port),
            title="Undercroft",
            templates_path=Path(__file__).with_name("web"),
        )
        self._sessions: set[asyncio.Task[Any]] = set()

    def initialize_logging(self) -> None:
        """Leave Python's own logging, which prints only warnings, and no local variables."""

    async def on_startup(self, app: web.Application) -> None:
        print(f"Undercroft is at {self.public_url} (Ctrl+C stops it)", flush=True)

    async def on_shutdown(self, app: web.Application) -> None:
        """Ending a session has its app save and quit."""
        for session in self._sessions:
            session.cancel()

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        """Browsers let any site open a WebSocket to this computer, so only our page is let in."""
        ours = (self.public_url, self.public_url.replace(HOST, "localhost"))
        if request.headers.get("Origin") not in ours:
            raise web.HTTPForbidden(text=f"Open {self.public_url} instead.")
        session = asyncio.create_task(super().handle_websocket(request))
        self._sessions.add(session)
        session.add_done_callback(self._sessions.discard)
        return await session


def _free_port(port: int) -> int:
    try:
        with socket.create_server((HOST, port)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise UndercroftError(f"port {port}: {reason}; choose another with --port") from None
