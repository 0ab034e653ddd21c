"""Keeping links' tokens out of the log. Flask and waitress name the path of a failed request."""

import logging
import re

from flask import Flask

_TOKEN = re.compile(r"(/l/)[\w-]+|(?<![\w-])[\w-]{43}(?![\w-])")


def install(app: Flask) -> None:
    for logger in (app.logger, logging.getLogger("waitress")):
        logger.addFilter(_hide_tokens)


def _hide_tokens(record: logging.LogRecord) -> bool:
    record.msg, record.args = _hidden(record.getMessage()), None
    if record.exc_info:
        record.exc_text = _hidden(logging.Formatter().formatException(record.exc_info))
        record.exc_info = None
    return True


def _hidden(text: str) -> str:
    return _TOKEN.sub(r"\1(token)", text)
