"""The pages. Importing a module registers its routes."""

import importlib
import pkgutil

from flask import Blueprint

from gm_console.web.routing import blueprint


def desk_pages() -> Blueprint:
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        importlib.import_module(module.name)
    return blueprint
