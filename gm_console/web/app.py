"""The application factory. Importing this opens no database and starts no clock."""

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf import CSRFProtect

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
        return access.is_https()


def create_app(home: Home) -> Flask:
    app = Flask(__name__)
    app.config.update(
        SECRET_KEY=cookie_key(home),
        SESSION_COOKIE_NAME="konrad",
        SESSION_COOKIE_SAMESITE="Lax",
        # A form may lie open on a phone for days.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,
        MAX_FORM_PARTS=5000,
        SEND_FILE_MAX_AGE_DEFAULT=300,
        ALWAYS_HTTPS=False,
    )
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
    if access.is_https():
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"
    return response
