"""Serve the page to one user of this machine, and to nobody else."""

import hmac
import os
import secrets
import socket
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from wayout.errors import MazeError
from wayout.kernels.primitives import StoppedError
from wayout.web.api import api
from wayout.web.document import Document
from wayout.web.opening import Opener
from wayout.web.session import Session

LOOPBACK = "127.0.0.1"
MAX_UPLOAD = 100_000_000  # bytes

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # the address holds the token
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _QuietHandler(WSGIRequestHandler):
    disable_nagle_algorithm = True  # or a short answer may wait 40 ms behind its headers

    def log(self, *_: Any) -> None:
        pass


def listen(document: Document, opener: Opener, port: int = 0) -> tuple[BaseWSGIServer, str]:
    """A server that is ready to `serve_forever`, and the page's address."""
    try:  # Werkzeug would exit by itself if it could not bind
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise MazeError(
            f"cannot listen on port {port}: {os.strerror(error.errno or 0)}; leave out --port"
        ) from None
    with listener:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(16)
        app = application(Session(document), opener, token)
        server = make_server(
            LOOPBACK, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
        )
    return server, f"http://{LOOPBACK}:{port}/{token}/"


def application(session: Session, opener: Opener, token: str) -> Flask:
    """Every path begins with the token. Every error is plain text."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD
    app.register_blueprint(api(session, opener), url_prefix=f"/{token}")

    @app.before_request
    def admit() -> None:
        # Another site can point a name of its own at this machine, but cannot send ours as Host.
        host = request.headers.get("Host", "")
        is_ours = host.partition(":")[0] in (LOOPBACK, "localhost")
        is_same_site = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        given = request.path.split("/")[1]
        if not (is_ours and is_same_site and hmac.compare_digest(given.encode(), token.encode())):
            abort(403, "this is not the page's address; use the one that 'wayout open' printed")

    @app.after_request
    def protect(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> Response:
        status, message = _explanation(error)
        return Response(message.encode(errors="replace"), status, mimetype="text/plain")

    return app


def _explanation(error: Exception) -> tuple[int, str]:
    match error:
        case StoppedError():
            return 409, "the search was stopped, as the maze has changed"
        case MazeError():
            return 422, str(error)
        case MemoryError():
            return 422, "out of memory; try a smaller maze"
        case HTTPException(code=413):
            return 413, (
                f"the file is past the page's limit of {MAX_UPLOAD // 10**6} MB; "
                "give it to 'wayout open' by its name"
            )
        case HTTPException():
            return error.code or 400, str(error.description)
    return 500, f"this is a fault in wayout, please report it: {error!r}"
