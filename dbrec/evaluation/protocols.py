"""The ways to split ratings into what a method learns from and what it is tested on."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from numbers import Integral

from dbrec.dataset import Scale
from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan
from dbrec.errors import require
from dbrec.reading.dates import moment
from dbrec.reading.options import Source
from dbrec.reading.reader import Reader
from dbrec.run import asking
from dbrec.run.statistics import without_repeats

USUAL_HOLDOUT = 0.2
USUAL_LAST = 5
MOST_FOLDS = 100


@dataclass(frozen=True)
class Protocol:
    test: Source | None = None
    fill: Source | None = None
    holdout: float | None = None
    folds: int | None = None
    given: int | None = None
    last: int | None = None
    after: str | date | None = None
    user: str | None = None
    items: Sequence[str] = ()
    seed: int = 0
    allows_undated: bool = False  # which then count as the oldest

    def __post_init__(self) -> None:
        require(len(self.chosen) <= 1, f"Choose one way to test, not {' and '.join(self.chosen)}.")
        require(self.fill is None or self.test is not None, "--fill needs --test with the true ratings.")
        require(not self.items or self.user is not None, "--item needs --user.")
        require(self.holdout is None or 0 < self.holdout < 1, "--holdout takes a share between 0 and 1, such as 0.2.")
        require(
            self.folds is None or (self.folds in range(2, MOST_FOLDS + 1) and isinstance(self.folds, Integral)),
            f"--folds takes 2 to {MOST_FOLDS}.",
        )
        require(self.given is None or self.given >= 0, "--given takes 0 or more.")
        require(self.last is None or self.last >= 1, "--last takes 1 or more.")

    @property
    def chosen(self) -> list[str]:
        ways = ("test", "holdout", "folds", "given", "last", "after", "user")
        return [f"--{name}" for name in ways if getattr(self, name) is not None]

    @property
    def split(self) -> tuple[str, str]:
        """The template in sql/splits, and the protocol in words."""
        choices = [
            (self.test, "", "a test file" + (" of new users" if self.fill is not None else "")),
            (self.user, "one_user", f"each rating of user {self.user}, from their others"),
            (self.folds, "folds", f"{self.folds} folds, seed {self.seed}"),
            (self.given, "given_n", f"new users given {self.given}, seed {self.seed}"),
            (self.last, "last_n", f"each user's last {self.last}"),
            (self.after, "after_date", f"ratings from {self.after} on"),
            (True, "holdout", f"a {(self.holdout or USUAL_HOLDOUT) * 100:g}% holdout, seed {self.seed}"),
        ]
        return next((template, words) for option, template, words in choices if option is not None)


def protocol_for_lists(engine: Engine, plan: Plan, protocol: Protocol) -> Protocol:
    """A list is a guess at what comes next. So unless told otherwise, and if most ratings have times, test that."""
    if protocol.chosen:
        return protocol
    n_ratings, undated, earliest, latest, longest_history = engine.first(plan, "time_range")
    by_time = undated <= n_ratings / 2 and earliest != latest and longest_history > USUAL_LAST
    return replace(protocol, last=USUAL_LAST, allows_undated=True) if by_time else protocol


def splits(
    engine: Engine, files: Reader | None, plan: Plan, protocol: Protocol, scale: Scale, with_times: bool
) -> Generator[Plan]:
    """One plan per fold, with `training` to learn from and a table of `pairs` with their true ratings.

    Models see the times only `with_times`, and if what is tested comes later than what they learn from.
    """
    plan = plan.asking(held_out=True, stored_users=True).setting(fold=1).swapping(pairs="asked_pairs")
    if protocol.test is not None:
        assert files
        plan = _with_test_file(engine, files, plan, protocol, scale)
        is_later = with_times and engine.first(plan, "tests_are_later")[0] >= 0.9
        yield engine.materialize(plan.describing(uses_times=is_later), "pairs")
        return
    by_time = protocol.last is not None or protocol.after is not None
    if by_time and not protocol.allows_undated:
        _check_times(engine, plan)
    plan = plan.describing(uses_times=with_times and by_time)
    options = {name: getattr(protocol, name) for name in ("folds", "given", "last", "user", "seed")}
    plan = plan.setting(
        **options,
        holdout=protocol.holdout or USUAL_HOLDOUT,
        after=None if protocol.after is None else moment(protocol.after, "--after"),
    )
    plan = engine.materialize(plan.swapping(split=protocol.split[0], training="fold_training"), "split")
    for fold in range(1, (protocol.folds or 1) + 1):
        with engine.scope():
            tested = plan.setting(fold=fold)
            tested = tested.using(asked=engine.create("asked", tested.query("fold_ratings")))
            require(engine.count(tested.tables["asked"]), f"There are no ratings to test ({protocol.split[1]}).")
            if protocol.given is not None:
                tested = _with_newcomers(
                    engine, tested, engine.create("filled", plan.setting(fold=-1).query("fold_ratings"))
                )
            if protocol.user is not None:
                tested = _leaving_one_out(engine, tested, protocol)
            yield engine.materialize(tested, "pairs")


def _with_test_file(engine: Engine, files: Reader, plan: Plan, protocol: Protocol, scale: Scale) -> Plan:
    tests = files.tests(protocol.test, plan.dataset.allowed, plan.dataset.counts)
    if tests.counts or "rating" in tests.sheets[0].columns:
        asked = engine.create(
            "asked", without_repeats(engine, Plan().using(source=tests.table)).query("sorted_ratings")
        )
    else:
        asked = engine.create("asked", plan.using(probe=tests.table).query("probed"))
        found, listed = engine.count(asked), engine.count(tests.table)
        require(found, f"{tests.name} has no ratings, and none of its pairs is among the known ones.")
        if found < listed:
            engine.notify(f"Only {found:,} of the {listed:,} pairs in {tests.name} have a known rating to test.")
    plan = plan.using(asked=asked).swapping(training="untested")
    if protocol.fill is None:
        return plan
    return _with_newcomers(engine, plan, files.fill(protocol.fill, scale, plan.dataset.allowed).table)


def _with_newcomers(engine: Engine, plan: Plan, revealed: str) -> Plan:
    plan = asking.for_people(plan.using(filled=revealed), plan.tables["asked"], history="revealed")
    return engine.materialize(plan, "queries", "given")


def _leaving_one_out(engine: Engine, plan: Plan, protocol: Protocol) -> Plan:
    plan = plan.asking(stored_users=False).setting(chosen=list(protocol.items))
    plan = plan.swapping(pairs="left_out_pairs", given="left_out_history")
    rated = {str(item_id) for _, _, _, item_id, _ in engine.rows(plan.query("pairs"))}
    for item in protocol.items:
        require(
            item in rated,
            f"User {protocol.user} has not rated item {item}, so there is nothing to compare. Try `dbrec predict`.",
        )
    return engine.materialize(plan, "pairs", "given")


def _check_times(engine: Engine, plan: Plan) -> None:
    _, undated, earliest, latest, _ = engine.first(plan, "time_range")
    require(
        not undated, f"--last and --after need dates, and {undated:,} rating(s) have none. Use --holdout or --folds."
    )
    require(earliest != latest, f"--last and --after need dates, and every rating has the same one ({latest}).")
