"""Says where a question's people, histories and targets come from. Commands run these plans, and macros store them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dbrec.dataset import is_plain_integer
from dbrec.engine.templates import Plan
from dbrec.question import FILTERS, Sql


@dataclass(frozen=True)
class Filters:
    """Which items a list may hold. None allows any."""

    genres: Sequence[str] | None = None
    years: Sequence[int | None] | Sql | None = None
    among: Sequence[str] | None = None
    exclude: Sequence[str] | None = None


def with_arguments(plan: Plan, **arguments: object) -> Plan:
    return plan.asking(arguments={**plan.question.arguments, **arguments})


def for_user(plan: Plan, user: str) -> Plan:
    """A stored user, with their ratings as they are now."""
    plan = with_arguments(plan, wanted_user=user)
    if not isinstance(user, Sql):
        number = int(user) if is_plain_integer(user) else None
        plan = with_arguments(plan, stored_id=user if plan.dataset.id_types.user == "VARCHAR" else number)
    return plan.asking(is_single=True).swapping(given="live_history", queries="one_query")


def for_newcomer(plan: Plan, items: object, ratings: object, times: object) -> Plan:
    plan = with_arguments(plan, given_items=items, given_ratings=ratings, given_times=times)
    return plan.asking(is_single=True).swapping(given="passed_history", queries="one_query")


def for_people(plan: Plan, people: str, history: str = "their_ratings") -> Plan:
    """Each user in a table."""
    return plan.using(people=people).asking(stored_users=False).swapping(queries="every_user", given=history)


def about_item(plan: Plan, item: object) -> Plan:
    return with_arguments(plan, wanted_item=item).swapping(pairs="one_pair").asking(pair_types=plan.dataset.id_types)


def for_list(plan: Plan, length: int | Sql, filters: Filters, predictor: Any = None) -> Plan:
    values = (filters.genres, filters.years, filters.among, filters.exclude)
    given = {name: value for name, value in zip(FILTERS, values, strict=True) if value is not None}
    return _limited(with_arguments(plan, **given), length).asking(predictor=predictor)


def for_neighbors(plan: Plan, subject: str, length: int | Sql) -> Plan:
    """The plan whose `nearest` stage lists the neighbors of one user or item, along its model's axis."""
    plan = for_user(plan, subject) if plan.model.axis == "user" else with_arguments(plan, wanted_item=subject)
    return _limited(plan, length).asking(is_single=True, wants_neighbors=True).swapping(subjects="one_subject")


def for_whole_matrix(plan: Plan) -> Plan:
    return plan.asking(stored_users=True, wants_neighbors=True).swapping(subjects="every_subject")


def _limited(plan: Plan, length: int | Sql) -> Plan:
    """A length that is known now is written into the SQL, where it lets DuckDB keep a heap instead of sorting."""
    return plan.asking(length=length) if isinstance(length, int) else with_arguments(plan, list_length=length)
