"""Fits models and stores them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from dbrec.engine.templates import Plan, statement
from dbrec.errors import require
from dbrec.models import together
from dbrec.models.catalog import PREFERRED_PREDICTORS, PREFERRED_RANKERS
from dbrec.models.model import Model, Predictor, Ranker
from dbrec.result import Result
from dbrec.run.runner import Runner
from dbrec.store.contents import TABLES, Contents, Fit
from dbrec.store.current import Store
from dbrec.store.macros import macros
from dbrec.store.saving import put_fits, put_statistics


def fit(store: Store, run: Runner, models: Sequence[Model], as_defaults: bool = False) -> Result:
    """Fit these models, or else the defaults, and refit every stale one."""
    _check_choice(models, as_defaults)
    engine, file = store.engine, store.file
    with store.changing() as contents:
        together.check_feedback(contents.dataset, models)
        now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
        stale = [each.model for each in contents.fits.values() if not store.is_fresh(each)]
        wanted = list({model.name: model for model in [*stale, *(models or usual_models(contents))]}.values())
        chosen = {type_of(model): model.name for model in _chosen(contents, models if as_defaults else [])}
        fits = [Fit(model, now, contents.saw, ({},) * len(model.family)) for model in wanted]
        after = replace(contents, fits={**contents.fits, **{each.model.name: each for each in fits}})
        file.check_free([macro.name for macro in macros(after, str)], file.objects())
        plan = _with_fresh_parts(store, store.current(run), wanted)
        plan = together.with_own_biases(run, together.fit(run, plan, together.members(wanted)), wanted)
        if changed := store.changed:
            untitled = engine.create("untitled", plan.query("untitled_items"))
        with file.transaction():
            if changed:
                engine.run(statement("insert", TABLES["titles"], statement("everything", untitled)))
                contents = put_statistics(engine, file, plan, contents)
            kept = {name: replace(each, is_chosen=name in chosen.values()) for name, each in contents.fits.items()}
            fits = [
                Fit(model, now, contents.saw, tuple(map(plan.tables_of, model.family)), model.name in chosen.values())
                for model in wanted
            ]
            put_fits(file, replace(contents, fits=kept), fits)
        return Result.fetch(engine, statement("everything", file.table("models")))


def usual_models(contents: Contents) -> list[Model]:
    """What plain `fit` stores: the defaults that the user has chosen, or else the preferred ones."""
    predictor = contents.chosen(Predictor) or contents.as_fitted(PREFERRED_PREDICTORS[0])
    ranker = contents.chosen(Ranker) or contents.as_fitted(PREFERRED_RANKERS[0])
    return [ranker] if contents.dataset.counts else [predictor, ranker]


def type_of(model: Model) -> type[Model]:
    return Predictor if isinstance(model, Predictor) else Ranker


def _chosen(contents: Contents, now: Sequence[Model]) -> list[Model]:
    return [*(each.model for each in contents.fits.values() if each.is_chosen), *now]


def _check_choice(models: Sequence[Model], as_defaults: bool) -> None:
    require(
        len({model.name for model in models}) == len(models),
        "The file holds one fit of each method. Compare settings with `dbrec evaluate`.",
    )
    require(
        not as_defaults or 0 < len(models) == len(set(map(type_of, models))),
        "--default takes one predictor, one ranker or one of each, named with -m.",
    )


def _with_fresh_parts(store: Store, plan: Plan, wanted: Sequence[Model]) -> Plan:
    """A part that the file has a fresh fit of is not fitted again."""
    anew = {model.basis for model in wanted}
    for each in filter(store.is_fresh, store.contents.fits.values()):
        for member, tables in each.learned(store.file.table):
            if member.basis not in anew:
                plan = plan.owning(member.basis, tables)
    return plan
