"""Fits methods and stores them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from dbrec.engine.spark import Cluster
from dbrec.engine.templates import statement
from dbrec.errors import require
from dbrec.methods.catalog import DEFAULT_PREDICTOR, DEFAULT_RANKER
from dbrec.methods.method import Method
from dbrec.pipeline.fitting import fit_rows
from dbrec.result import Result
from dbrec.store.contents import TABLES
from dbrec.store.current import Store
from dbrec.store.macros import macros
from dbrec.store.saving import new_fit, put_fits, put_statistics


def fit(store: Store, methods: Sequence[Method], cluster: Cluster | None) -> Result:
    """Fit these methods, or else the defaults, and refit every stale one."""
    names = [method.name for method in methods]
    require(
        len(set(names)) == len(names), "The file holds one fit of each method. Compare settings with `dbrec evaluate`."
    )
    engine, file = store.engine, store.file
    with store.changing() as contents:
        now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
        file.check_free([macro.name for macro in macros(contents, str)], file.objects())
        stale = [each.method for each in contents.fits.values() if store.changed or each.saw != store.fingerprint]
        asked = methods or [contents.as_fitted(DEFAULT_PREDICTOR), contents.as_fitted(DEFAULT_RANKER)]
        wanted = list({method.name: method for method in [*stale, *asked]}.values())
        plan = store.current(cluster)
        rows = fit_rows(engine, plan, wanted, cluster)
        fits = [new_fit(engine, plan, method, rows.get(method), now, contents.saw) for method in wanted]
        if store.changed:
            untitled = engine.create("untitled", plan.query("untitled_items"))
        with file.transaction():
            if store.changed:
                engine.run(statement("insert", TABLES["titles"], statement("everything", untitled)))
                contents = put_statistics(engine, file, plan, contents)
            put_fits(file, contents, [each._replace(fit=replace(each.fit, saw=contents.saw)) for each in fits])
        return Result.fetch(engine, statement("everything", file.table("models")))
