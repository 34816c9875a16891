"""The addresses that the page uses, which are served on the loopback address alone."""

import logging
import mimetypes
import socket
import time
from threading import Thread

from flask import Flask, Response, abort, jsonify, render_template, request, send_file
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from waitress.server import create_server

from nodule_pl.app.guard import HEADERS, Tokens
from nodule_pl.app.open_scan import Click, OpenScan, View
from nodule_pl.app.queue import ChangedError, Json, Visit
from nodule_pl.app.review_state import ReviewState
from nodule_pl.errors import InputError
from nodule_pl.image.views import LUNG_WINDOW_HU
from nodule_pl.labels.label_set import LabelSet
from nodule_pl.pages.html import japanese_font

MAX_REQUEST_BYTES = 2**20
STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
WINDOWS_HU = {"lung": LUNG_WINDOW_HU, "soft tissue": (-160, 240), "bone": (-450, 1050)}
LOOPBACK = "127.0.0.1"
THREADS = 8


class Step(Visit):
    """A `reply` to save or a decision to `undo`, before the next item is shown."""

    reply: Json | None = None
    undo: str | None = None


def create_app(review: ReviewState, tokens: Tokens) -> Flask:
    # Python takes these from Windows' registry, and a browser runs no script that is text/plain.
    for suffix, kind in STATIC_TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    _guard(app, review, tokens)
    _explain_errors(app)

    def open_queues() -> list[str]:
        return ["images"] if tokens.is_blind(request) else [*review.queues]

    def progress(by: str) -> Json:
        return {name: review.queues[name].progress(by) for name in open_queues()}

    def scan_of(key: str) -> OpenScan:
        return review.scans[key] if key in review.scans else abort(404)

    @app.get("/")
    def page() -> str:
        return render_template("page.html", token=request.args["token"])

    @app.get("/japanese.ttf")
    def font() -> Response:
        return send_file(japanese_font(), "font/ttf")

    @app.post("/api/start")
    def start() -> Json:
        visit = Visit.model_validate(request.get_json())
        return {
            "cohort": review.folder.root.resolve().name,
            "progress": progress(visit.by),
            **_vocabulary(review.folder.label_set),
        }

    @app.post("/api/queue/<name>")
    def step(name: str) -> Json:
        if name not in open_queues():
            abort(404)
        asked = Step.model_validate(request.get_json())
        if asked.reply is not None:
            review.decide(name, asked.by, asked.reply)
        state = review.undo(name, asked, asked.undo) if asked.undo else review.show(name, asked)
        return state | {"progress": progress(asked.by)}

    @app.post("/api/agreement")
    def agreement() -> Json:
        return review.images.agreement()

    @app.get("/api/scan/<key>/view.png")
    def view(key: str) -> Response:
        png = scan_of(key).png(View.model_validate(request.args.to_dict()))
        return Response(png, mimetype="image/png")

    @app.post("/api/scan/<key>/measure")
    def measure(key: str) -> Response:
        if tokens.is_blind(request):
            abort(404)
        click = Click.model_validate(request.get_json())
        return jsonify(scan_of(key).measure(click) if review.folder.label_set.in_lung else None)

    return app


def _guard(app: Flask, review: ReviewState, tokens: Tokens) -> None:
    @app.before_request
    def admit() -> Response | None:
        if not tokens.admit(request):
            return Response("Open the link that task=review printed.", 403, mimetype="text/plain")
        review.last_request = time.monotonic()
        return None

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response


def _explain_errors(app: Flask) -> None:
    @app.errorhandler(InputError)
    @app.errorhandler(OSError)
    def refused(error: Exception) -> ResponseReturnValue:
        return {"error": str(error)}, 409 if isinstance(error, ChangedError) else 400

    @app.errorhandler(ValidationError)
    def malformed(error: ValidationError) -> ResponseReturnValue:
        fault = error.errors()[0]
        return {"error": f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}."}, 400


def _vocabulary(label_set: LabelSet) -> Json:
    """Switching on a label or class switches off its rivals."""
    classes = label_set.classes
    kinds = [[classes[name].affirmed_by for name in group] for group in label_set.exclusive]
    pairs = [[f"{name}_present", f"{name}_absent"] for name in classes]
    windows = [{"name": name, "hu": hu} for name, hu in WINDOWS_HU.items()]
    return {
        "labels": label_set.labels,
        "classes": label_set.class_names,
        "rival_labels": [*kinds, *pairs],
        "rival_classes": label_set.exclusive,
        "windows": windows if label_set.in_lung else [*windows[1:], windows[0]],
    }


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
