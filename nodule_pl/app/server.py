"""Listening, on this machine's loopback address alone."""

import logging
import socket
from threading import Thread

from flask import Flask
from waitress.server import create_server

from nodule_pl.errors import InputError

LOOPBACK = "127.0.0.1"
THREADS = 8


def serve_in_background(app: Flask, port: int | None) -> int:
    """Until the process ends. Returns the port, which is a free one if none is given."""
    try:
        listener = socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        raise InputError(
            f"review.port={port} is taken, or not allowed. Name another, or leave it out."
        ) from error
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # Fast scrolling is no overload.
    server = create_server(app, sockets=[listener], threads=THREADS, ident=None)
    Thread(target=server.run, daemon=True).start()
    return int(listener.getsockname()[1])
