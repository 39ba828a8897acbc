"""`undercroft serve`, spoken to as its page speaks to it."""

import asyncio
import re
import signal
import socket
import subprocess
import sys

import pytest

from app.cli import run
from app.storage.saves.save_index import read_save_index
from tests.app.ui.board.stage import run_on, shelve
from tests.app.ui.pilot import DEADLINE, in_loop

pytest.importorskip("textual_serve")

import aiohttp


@pytest.fixture
def server():
    command = [sys.executable, "-c", "from app.cli import main; main()", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        process.url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        yield process
        process.terminate()


async def connect(client, url):
    for _ in range(100):  # The address is printed a moment before the port opens.
        try:
            return await (await client.get(url)).text()
        except aiohttp.ClientConnectorError:
            await asyncio.sleep(0.1)
    raise TimeoutError(url)


async def until_shown(page, text):
    shown = b""
    while text.encode() not in shown:
        message = await page.receive(DEADLINE)
        assert message.type in (aiohttp.WSMsgType.BINARY, aiohttp.WSMsgType.TEXT), shown
        shown += message.data if isinstance(message.data, bytes) else b""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGTERM")
@in_loop
async def test_a_run_is_played_in_the_page_and_saved_when_the_server_stops(home, server):
    shelve(run_on("#####\n#@..#\n#####"))
    async with aiohttp.ClientSession() as client:
        html = await connect(client, server.url)
        assert set(re.findall(r"://([\w.]+)", html)) == {"127.0.0.1"}
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect(f"{server.url}/ws", origin="http://127.0.0.1:1")
        page = await client.ws_connect(f"{server.url}/ws", origin=server.url)
        await until_shown(page, "Continue")
        await page.send_json(["stdin", "\r"])
        await until_shown(page, "In sight")
        await page.send_json(["stdin", "sss"])
        await until_shown(page, "×3")
        server.send_signal(signal.SIGTERM)
        async for _ in page:
            pass
        assert server.wait(DEADLINE) == 0
    [saved] = read_save_index(home.saves, "crawl").living
    assert saved.header.summary.turns == 3


def test_a_port_in_use_gets_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert run(["serve", "--port", str(taken.getsockname()[1])]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "choose another with --port" in line
