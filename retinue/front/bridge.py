"""Calling a WSGI application with a whole request, for a whole reply.

The usual adapters keep the thread until the client has read the reply.
"""

import os
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from io import BytesIO, UnsupportedOperation
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import WSGIApplication, WSGIEnvironment
from wsgiref.util import FileWrapper

from django.conf import settings

from campaigns.web import sizes, try_again
from retinue.front.bodies import Body
from retinue.front.protocol import Headers, Scope

IN_MEMORY = 2**20
"""Bytes of one reply. A larger one goes to disk."""


@dataclass
class Reply:
    status: int
    headers: Headers
    file: IO[bytes]


def call(application: WSGIApplication, scope: Scope, body: Body, has_turn: bool) -> Reply:
    """Runs in a request thread. The caller closes the reply's file."""
    started: list[Any] = []

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
        started[:] = status, headers

    environ = _environ(scope, body) | {try_again.NO_TURN_KEY: not has_turn}
    content: Any = application(environ, start_response)
    # Closing is what tells Django that the request has finished.
    with closing(content):
        file = _reopened(content) or _spooled(content)
    status, headers = started
    encoded = [
        (name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
    ]
    return Reply(int(status[:3]), encoded, file)


def _reopened(content: object) -> IO[bytes] | None:
    """A `FileResponse`'s own file, if it is on disk, under a handle that outlives the response."""
    if isinstance(content, FileWrapper):
        file: Any = content.filelike
        with suppress(AttributeError, UnsupportedOperation):
            descriptor = file.fileno()
            position = file.tell()
            copy = os.fdopen(os.dup(descriptor), "rb", buffering=0)
            copy.seek(position)
            return copy
    return None


def _spooled(content: Any) -> IO[bytes]:
    file = SpooledTemporaryFile(IN_MEMORY, dir=str(settings.DATA_DIR))  # noqa: SIM115
    for chunk in content:
        file.write(chunk)
    file.seek(0)
    return file


def _environ(scope: Scope, body: Body) -> WSGIEnvironment:
    server_name, server_port = scope["server"]
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_LENGTH": "0" if body.fault else str(body.size),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": server_name,
        "SERVER_PORT": str(server_port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO() if body.fault else body.file,
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": FileWrapper,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        sizes.FAULT_KEY: body.fault,
    }
    for name, value in scope["headers"]:
        # With an underscore, a header could pass for one that the proxy has set.
        if b"_" in name or name in {b"content-length", b"transfer-encoding"}:
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        if key != "CONTENT_TYPE":
            key = f"HTTP_{key}"
        text = value.decode("latin-1")
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + separator + text if key in environ else text
    return environ
