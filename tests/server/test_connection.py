"""When a connection is read from, and when it is answered."""

import asyncio
import time
from unittest.mock import Mock

import pytest

from webhook.server.connection import Connection, Listener

HEAD = b"POST /mutate HTTP/1.1\r\nContent-Length: 1000000\r\n\r\n"


def open_transport():
    transport = Mock(asyncio.Transport)
    transport.get_extra_info.side_effect = {"sockname": ("127.0.0.1", 1)}.get
    transport.is_closing.return_value = False
    return transport


@pytest.mark.parametrize(
    ("received", "is_backed_up", "expected"),
    [
        pytest.param(10_000, False, [], id="the start of a body"),
        pytest.param(200_000, False, ["pause_reading", "resume_reading"], id="a large one lets others read"),
        pytest.param(200_000, True, ["pause_reading"] * 2, id="its client does not read the answers"),
    ],
)
def test_reading_pauses(received, is_backed_up, expected):
    transport = open_transport()

    async def receive():
        connection = Connection(Listener(app=None))
        connection.connection_made(transport)
        connection.data_received(HEAD + b" " * received)
        if is_backed_up:
            connection.pause_writing()
        await asyncio.sleep(0)

    asyncio.run(receive())
    assert [name for name, *_ in transport.method_calls if name.endswith("_reading")] == expected


def get(path):
    return f"GET /{path} HTTP/1.1\r\n\r\n".encode()


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        pytest.param([get("a"), get("b")], ["call /a", "call /b", "200 /a", "200 /b"], id="together"),
        pytest.param([get("a") + get("b")], ["call /a", "200 /a", "call /b", "200 /b"], id="pipelined"),
        pytest.param([get("a") + b"\0"], ["call /a", "200 /a", "400"], id="then garbage"),
        pytest.param([get("slow"), get("b")], ["call /slow", "200 /slow", "call /b", "200 /b"], id="slow"),
        pytest.param([get("bug"), get("b")], ["call /bug", "call /b", "abort", "200 /b"], id="a failure"),
    ],
)
def test_the_requests_of_one_turn_are_reviewed_and_then_answered(sent, expected, monkeypatch):
    happened, clock = [], [0]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])

    def app(environ, start_response):
        path = environ["PATH_INFO"]
        happened.append(f"call {path}")
        clock[0] += path == "/slow"
        assert path != "/bug"
        start_response("200 OK", [])
        return [path.encode()]

    def written(answer):
        status, body = answer.split()[1].decode(), answer.partition(b"\r\n\r\n")[2].decode()
        happened.append(f"{status} {body}" if status == "200" else status)

    async def receive():
        # Another client is connected, and sends nothing.
        Connection(listener).connection_made(open_transport())
        for data in sent:
            connection, transport = Connection(listener), open_transport()
            transport.write.side_effect = written
            transport.abort.side_effect = lambda: happened.append("abort")
            connection.connection_made(transport)
            connection.data_received(data)
        await asyncio.sleep(0)

    listener = Listener(app)
    asyncio.run(receive())
    assert (happened, listener.buffered) == (expected, 0)
