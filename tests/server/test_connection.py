"""When a connection is read from."""

import asyncio
from unittest.mock import Mock

import pytest

from webhook.server.connection import Connection, Listener

HEAD = b"POST /mutate HTTP/1.1\r\nContent-Length: 1000000\r\n\r\n"


@pytest.mark.parametrize(
    ("received", "is_backed_up", "expected"),
    [
        pytest.param(10_000, False, [], id="the start of a body"),
        pytest.param(200_000, False, ["pause_reading", "resume_reading"], id="a large one lets others read"),
        pytest.param(200_000, True, ["pause_reading"] * 2, id="its client does not read the answers"),
    ],
)
def test_reading_pauses(received, is_backed_up, expected):
    transport = Mock(asyncio.Transport)
    transport.get_extra_info.side_effect = {"sockname": ("127.0.0.1", 1)}.get
    transport.is_closing.return_value = False

    async def receive():
        connection = Connection(Listener(app=None))
        connection.connection_made(transport)
        connection.data_received(HEAD + b" " * received)
        if is_backed_up:
            connection.pause_writing()
        await asyncio.sleep(0)

    asyncio.run(receive())
    assert [name for name, *_ in transport.method_calls if name.endswith("_reading")] == expected
