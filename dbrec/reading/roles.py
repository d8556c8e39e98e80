"""Decides which column is the user, the item, the rating and so on."""

import re
import shlex
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

from dbrec.errors import DbrecError, require, unknown

# Each role's usual names, the most telling first, in lower case without spaces or punctuation.
_USER = "userid uid customerid custid memberid reviewerid raterid viewerid personid accountid idofuser user customer \
member reviewer rater viewer person username users"
_ITEM = "itemid movieid filmid iid mid productid bookid animeid showid titleid isbn asin item movie film product book"
_PLAYED = "trackid songid gameid artistid track song game artist"
_TITLE = "title movietitle filmtitle itemtitle moviename itemname name"
_RATING = (
    "yourrating yourated myrating rating userrating ratingvalue movierating bookrating ratings stars starrating score \
overall rate grade value vote"
)
_COUNT = "count counts playcount plays listencount listens views clicks purchases quantity likes"
_TIME = "ratedat timestamp ratingtimestamp daterated ratingdate ratedon datetime date unixreviewtime reviewdate \
datewatched watcheddate watchedat watchedon createdat updatedat dateadded created time ts when"

Roles = dict[str, int]


@dataclass(frozen=True)
class Shape:
    """What a kind of file holds. Without a header, its columns come in the order of `names`."""

    names: Mapping[str, str]
    required: tuple[str, ...]
    most_unnamed: int
    of_two_columns: Shape | None = None  # what a file with just two columns holds instead
    tables: tuple[str, ...] = ("ratings",)  # the usual names of its table or sheet

    def flag(self, option: str) -> str:
        return f"--titles-{option}" if "title" in self.required else f"--{option}"

    def fits(self, header: Sequence[str]) -> bool:
        return set(self.required) <= set(self.roles_named(header))

    def roles_of_partition(self, partition: Mapping[str, str]) -> dict[str, str | None]:
        """Folders named like user=7 stand for a column that the files in them leave out."""
        values = [None if value == "__HIVE_DEFAULT_PARTITION__" else value for value in partition.values()]
        roles = self.roles_named(list(partition)) if partition else {}
        return {role: values[at] for role, at in roles.items() if role in ("user", "item", "rating")}

    def without(self, roles: Container[str]) -> Shape:
        """These roles become optional, and come last."""
        required = tuple(role for role in self.required if role not in roles)
        names = dict(sorted(self.names.items(), key=lambda role: role[0] in roles))
        return Shape(names, required, len(required))

    def for_width(self, width: int) -> Shape:
        return self.of_two_columns if self.of_two_columns and width == 2 else self

    def roles_named(self, header: Sequence[str]) -> Roles:
        keys = [key(name) for name in header]
        roles: Roles = {}
        for role, names in self.names.items():
            taken = roles.values()
            found = next(
                (keys.index(name) for name in names.split() if name in keys and keys.index(name) not in taken), None
            )
            if found is not None:
                roles[role] = found
        return roles


_RATED = {
    "user": _USER,
    "item": f"{_ITEM} {_TITLE} {_PLAYED}",
    "rating": _RATING,
    "time": _TIME,
    "year": "year releaseyear",
}
RATINGS = Shape(
    {**_RATED, "title": _TITLE.removesuffix(" name"), "genres": "genres genre"}, ("user", "item", "rating"), 4
)
COUNTS = Shape({**RATINGS.names, "rating": f"{_COUNT} {_RATING} weight"}, ("user", "item"), 4)
RATINGS_OR_COUNTS = replace(RATINGS, of_two_columns=COUNTS)
PAIRS = Shape(_RATED, ("user", "item"), 4)
TITLES = Shape(
    {
        "item": f"{_ITEM} id",
        "title": f"{_TITLE} movie film",
        "genres": "genres genre",
        "year": "year releaseyear yearofrelease",
    },
    ("item", "title"),
    3,
    tables=("titles", "items", "movies"),
)
ITEMS = Shape({"item": f"{_ITEM} id sku {_TITLE}"}, ("item",), 1, tables=("items",))
LINKS = Shape({"item": _ITEM, "imdb": "imdbid"}, ("item", "imdb"), 0)
PERSONAL = Shape(
    {
        "item": f"{_ITEM} {_TITLE} id",
        "rating": _RATING,
        "year": "year",
        "imdb": "const imdbid",
        "original": "originaltitle",
        "kind": "titletype",
        "letterboxd": "letterboxduri",
        "user": _USER,
        "time": _TIME,
        "title": _TITLE,
    },
    ("item", "rating"),
    2,
)


def key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower().split(":")[0])


def is_user_heading(name: str) -> bool:
    return key(name) in [*_USER.split(), "id", "name", ""]


def is_count_heading(name: str) -> bool:
    return key(name) in _COUNT.split()


def is_title_heading(name: str) -> bool:
    return key(name) in _TITLE.split()


def assign(name: str, shape: Shape, header: Sequence[str] | None, used: Sequence[int], columns: Sequence[str]) -> Roles:
    """`used` are the positions of the columns that hold anything, and `columns` is what the user said."""
    shape = shape.for_width(len(columns or used))
    option = shape.flag("columns")
    flag = f"{option} {','.join(shape.required)}"
    if columns:
        roles = _as_told(shape, header, columns)
        require(max(roles.values(), default=0) <= max(used), f"{option} names more columns than {name} has.")
    elif header is None:
        require(
            len(used) <= shape.most_unnamed,
            f"{name} has {len(used)} columns and no header. Say which is which, as in {flag} (- skips a column), "
            "or pass --format matrix.",
        )
        roles = dict(zip(shape.names, used, strict=False))
    else:
        roles = shape.roles_named(header)
        unnamed, spare = set(shape.required) - set(roles), set(used) - set(roles.values())
        unnamed = unnamed or ({"rating"} - set(roles) if shape is COUNTS else set())
        if len(unnamed) == len(spare) == 1 and key(header[min(spare)]):
            roles[unnamed.pop()] = spare.pop()
        if "user" in shape.required and "item" in roles and is_title_heading(header[roles["item"]]):
            roles.setdefault("title", roles["item"])
        for at in roles.values():
            twins = [key(other) for other in header].count(key(header[at]))
            require(twins == 1, f"{name} has two columns named {header[at]}. Choose by position, as in {flag}.")
    if absent := [role for role in shape.required if role not in roles]:
        has = f"Its columns are: {', '.join(header[:12])}" if header else f"It has {len(used)} column(s)"
        others = [at for at in used if at not in roles.values()]
        if header and len(others) >= len(absent):
            likely = roles | dict(zip(absent, others, strict=False))
            flag = f"{option} {shlex.quote(','.join(header[likely[role]] for role in shape.required))}"
        raise DbrecError(
            f"Cannot tell which column of {name} is the {absent[0]}. {has}.\n"
            f"Name the {', '.join(shape.required)} in turn, as in {flag}"
            + (", or pass --format matrix." if "user" in shape.required else ".")
            + (" For likes, plays or purchases, pass --feedback counts." if absent == ["rating"] else "")
        )
    return roles


def _as_told(shape: Shape, header: Sequence[str] | None, columns: Sequence[str]) -> Roles:
    """Either the role of each column in turn, or the header names of the user, item, rating and time."""
    keys = [key(name) for name in header or []]
    by_position = shape.roles_named(columns)
    in_header = all(key(name) in keys for name in columns)
    plain_roles = all(key(name) in (*shape.names, "", "timestamp", "date") for name in columns)
    if in_header:
        places = by_position.items() if plain_roles else zip(shape.names, range(len(columns)), strict=False)
        told = {role: keys.index(key(columns[at])) for role, at in places}
        others = shape.roles_named(header or []).items()
        unasked = ["rating"] if "user" in shape.required else []  # naming just two columns makes them pairs
        return {role: at for role, at in others if at not in told.values() and role not in unasked} | told
    if header and not set(shape.required) <= set(by_position) and not plain_roles:
        raise unknown("column", next(name for name in columns if key(name) not in keys), header)
    return by_position
