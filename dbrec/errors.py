"""The one exception that dbrec raises, and help with wording it."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType


class DbrecError(Exception):
    """A failure that the user can act on. The message names the cause and the remedy."""


def unknown(kind: str, name: str, known: Iterable[str], remedy: str = "") -> DbrecError:
    choices = list(known)
    nearest = get_close_matches(name, choices, n=1)
    hint = f"Did you mean '{nearest[0]}'?" if nearest else remedy or f"Choose from: {', '.join(choices)}."
    return DbrecError(f"Unknown {kind} '{name}'. {hint}")


def require(condition: object, message: str) -> None:
    if not condition:
        raise DbrecError(message)


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError as error:
        raise DbrecError(
            f"This needs the '{extra}' extra. Install it from dbrec's folder: pip install \".[{extra}]\""
        ) from error
