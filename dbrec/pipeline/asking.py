"""Plans that answer a question about one person in one statement. Commands run them, and macros store them."""

from collections.abc import Sequence

from dbrec.engine.templates import Plan
from dbrec.methods.method import Method, Space


def for_methods(plan: Plan, methods: Sequence[Method]) -> Plan:
    """The plan that computes these methods' vectors and sums together. They must share an axis."""
    similarities = list(dict.fromkeys(method.similarity for method in methods))
    spaces = [similarity.space for similarity in similarities]
    spaces += [Space(method.center, False) for method in methods]
    return plan.setting(axis=methods[0].axis, similarities=similarities, spaces=list(dict.fromkeys(spaces)))


def for_method(plan: Plan, method: Method, fitted: str | None = None) -> Plan:
    """Predict a few targets with one method, from its `fitted` rows if it prunes and has them."""
    plan = for_methods(plan, [method]).setting(method=method, methods=[method], ranking=method.ranking)
    if fitted and method.pruned:
        return plan.using(fitted=fitted).swapping(weights="fitted_weights").setting(from_weights=True)
    return plan.setting(voters_only=not method.pruned)


def best_of(plan: Plan, method: Method, keep: int | None) -> Plan:
    """The plan whose `ranked_neighbors` are the method's best `keep` a row."""
    return plan.setting(ranking=method.ranking._replace(keep=keep))


def with_arguments(plan: Plan, **arguments: object) -> Plan:
    return plan.setting(arguments={**plan.context.get("arguments", {}), **arguments})


def for_user(plan: Plan, user: object) -> Plan:
    """Ask for a stored user, with their ratings as they are now."""
    return with_arguments(plan, wanted_user=user).swapping(given="live_history", queries="one_query")


def for_newcomer(plan: Plan, items: object, ratings: object) -> Plan:
    return with_arguments(plan, given_items=items, given_ratings=ratings).swapping(
        given="passed_history", queries="one_query"
    )


def about_item(plan: Plan, item: object) -> Plan:
    return with_arguments(plan, wanted_item=item).swapping(pairs="one_pair")


def listing(plan: Plan, ranker: Method, length: object, genre: object, exclude: object) -> Plan:
    """A length that is known now is written into the SQL, where it lets DuckDB keep a heap instead of sorting."""
    filtered = genre is not None or bool(exclude)
    plan = plan.setting(ranker=ranker, filtered=filtered, name_users=False)
    plan = with_arguments(plan, wanted_genre=genre, unwanted_items=exclude) if filtered else plan
    return _limited(plan, length)


def nearest(plan: Plan, method: Method, subject: object, length: object, fitted: str | None) -> Plan:
    """The plan whose `nearest` stage lists one user's or item's neighbors, from stored rows if `fitted` has them."""
    plan = best_of(for_methods(plan, [method]), method, method.keep if method.pruned else None)
    plan = for_user(plan, subject) if method.axis == "user" else with_arguments(plan, wanted_item=subject)
    plan = _limited(plan.setting(from_fit=bool(fitted)).swapping(subjects="one_subject"), length)
    return plan.using(ranked_neighbors=fitted) if fitted else plan


def _limited(plan: Plan, length: object) -> Plan:
    if isinstance(length, int):
        return plan.setting(list_length=length)
    return with_arguments(plan, list_length=length).setting(list_length=None)
