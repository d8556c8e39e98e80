"""Stores an evaluation in the file, with views that break its errors down."""

from datetime import UTC, datetime

from dbrec.engine.templates import Plan, statement
from dbrec.evaluation.run import COLUMNS, Evaluation
from dbrec.store.current import Store

_BREAKDOWNS = {
    "error_by_user": ("user_id", "user_id"),
    "error_by_history": ("history_length", "history_from"),
    "error_by_overlap": ("mean_overlap", "overlap_from"),
}


def save(store: Store, name: str, evaluation: Evaluation, outcomes: str) -> None:
    """A run of the same name is replaced."""
    engine, file = store.engine, store.file
    about = {"protocol": evaluation.protocol, "saved_at": datetime.now(UTC).replace(tzinfo=None, microsecond=0)}
    types = {"protocol": "VARCHAR", "saved_at": "TIMESTAMP", **COLUMNS}
    results = engine.create_from(
        "run", {column: (kind, [(about | row).get(column) for row in evaluation]) for column, kind in types.items()}
    )
    objects, merged = file.objects(with_macros=False), {}
    for table, added in {"evaluation_runs": results, "evaluation_predictions": outcomes}.items():
        file.check_free([table], objects)
        plan = Plan().setting(run=name, added=added, earlier=table in objects and file.table(table))
        merged[table] = engine.create("saved", plan.query("with_run"))
    with file.transaction():
        for table, rows in merged.items():
            file.put("table", table, statement("everything", rows))
        for view, (column, heading) in _BREAKDOWNS.items():
            file.put("view", view, Plan().setting(column=column, name=heading).query("errors_view"))
        file.put("view", "method_wins", Plan().query("wins_view"))
