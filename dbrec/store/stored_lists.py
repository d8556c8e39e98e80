"""Keeps everyone's lists in a table of the file, where looking one up needs no model."""

import re

from dbrec.engine.templates import identifier, statement
from dbrec.errors import require
from dbrec.result import Result
from dbrec.store.comments import PUBLIC, STORED_LISTS
from dbrec.store.current import Store
from dbrec.store.macros import macros


def check_name(store: Store, name: str) -> None:
    """Only earlier lists are ever replaced."""
    require(
        re.fullmatch(r"[^\W\d]\w{0,99}", name), f"--into takes a table's name, of letters, digits and _: not '{name}'."
    )
    key = name.lower()
    comments = [comment for other, _, comment in store.engine.objects(store.file.alias, True) if other.lower() == key]
    # A later fit would replace a table that has the name of one of its macros.
    ours = {*PUBLIC, *(macro.name for macro in macros(store.contents, str))}
    reserved = key in ours or key.startswith(("dbrec_", "predict_"))
    require(
        not reserved and all(each.startswith(STORED_LISTS) for each in comments),
        f"The name {name} is taken by something other than stored lists, which was left as it is. Give --into another.",
    )


def put_lists(store: Store, name: str, lists: str, about: str) -> Result:
    with store.file.transaction():
        store.file.drop(name.lower())
        store.file.put("table", identifier(name), statement("everything", lists), about=f"{STORED_LISTS} {about}")
    return Result.of_dicts(store.engine, [{"table": name, "rows": store.engine.count(lists)}])
