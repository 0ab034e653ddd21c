"""The application factory. Importing this opens no database and starts no clock."""

import mimetypes
from collections.abc import Iterable
from datetime import UTC, datetime
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, g, request
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from flask_compress import Compress
from flask_wtf import CSRFProtect

from campaign.kernel.events import PUBLIC
from gm_console.desk.core.links import cookie_key
from gm_console.store.home import Home
from gm_console.web import access, api, errors, logs, public_cache, repeats, templating, throttle
from gm_console.web.pages import desk_pages

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; form-action 'self'; "
    "base-uri 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime:
        """A browser that restarts brings its open forms back, and they need this cookie."""
        return datetime.now(UTC) + app.permanent_session_lifetime


class _Console(Flask):
    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Behind a proxy, cookies and redirects follow the scheme that the browser used."""
        forwarded = environ.get("HTTP_X_FORWARDED_PROTO", "").startswith("https")
        if forwarded or self.config["ALWAYS_HTTPS"]:
            environ["wsgi.url_scheme"] = "https"
        return super().wsgi_app(environ, start_response)


def create_app(home: Home) -> Flask:
    # Python's own table wins over Windows's registry, where `.js` is often plain text.
    for ending, kind in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(kind, ending)
    app = _Console(__name__)
    app.config.update(
        SECRET_KEY=cookie_key(home),
        SESSION_COOKIE_NAME="konrad",
        SESSION_COOKIE_SAMESITE="Lax",
        # A form may lie open on a phone for days.
        PERMANENT_SESSION_LIFETIME=access.COOKIE_SECONDS,
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,
        MAX_FORM_PARTS=5000,
        SEND_FILE_MAX_AGE_DEFAULT=300,
        ALWAYS_HTTPS=False,
        # Downloads go as they are.
        COMPRESS_STREAMS=False,
    )
    # What is installed first runs last, so answers are remembered before they are compressed.
    Compress(app)
    app.extensions["konrad"] = home
    app.session_interface = _Sessions()
    logs.install(app)
    throttle.install(app)
    # The API takes bearer tokens alone, which no other site can make a browser send.
    CSRFProtect(app).exempt(api.api)
    repeats.install(app)
    for blueprint in (access.gate, desk_pages(), api.api):
        app.register_blueprint(blueprint)
    templating.install(app)
    public_cache.install(app, home)
    errors.install(app)
    app.after_request(_guard)
    return app


def _guard(response: Response) -> Response:
    response.headers.update(_HEADERS)
    is_picture = (response.mimetype or "").startswith("image/")
    if is_picture and g.get("actor") and g.actor.role == PUBLIC:
        # A post on a forum shows these from there.
        response.headers["Cross-Origin-Resource-Policy"] = "cross-origin"
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    if request.endpoint != "static" and not response.cache_control.immutable:
        response.headers["Cache-Control"] = "no-store"
    return response
