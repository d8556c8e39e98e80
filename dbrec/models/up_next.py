"""What someone will want next: the affinity of `ease`, times the chance of liking from `factors`, times a trend."""

from dataclasses import dataclass
from typing import ClassVar

from dbrec.engine.duck import Engine
from dbrec.engine.templates import Plan, Tables
from dbrec.models.ease import Ease
from dbrec.models.factors import FACTORS
from dbrec.models.model import Model, option
from dbrec.run.asking import for_whole_matrix
from dbrec.run.matrix import Matrix, Task
from dbrec.run.runner import Runner


@dataclass(frozen=True)
class UpNext(Ease):
    novelty: float = option(0.0, float, 0, 2, refits=False)

    folder = "up_next"
    liking: ClassVar[Model] = FACTORS
    has_ceilings = True
    spare_fillers = 200
    # Outside the inverse, an item keeps this many neighbors for each of its ratings. So the model grows with the data.
    tail_per_rating = 10
    tail_partners = 25
    largest_weight = 1.0

    @property
    def parts(self) -> tuple[Model, ...]:
        return (self.liking,)

    @property
    def positive(self) -> bool:
        return True

    def fit(self, run: Runner, plan: Plan) -> Tables:
        engine = run.engine
        facts = engine.create("item_facts", plan.query("item_facts"))
        plan = engine.materialize(plan, "user_weights")
        if plan.summary.n_items > self.max_items:
            plan = plan.using(tail_neighbors=self._tail_neighbors(engine, plan))
        return {**super().fit(run, plan), "item_facts": facts}

    def _tail_neighbors(self, engine: Engine, plan: Plan) -> str:
        """Its work grows only as the ratings do, so it never needs another engine."""
        with engine.spilling_windows():
            plan = engine.materialize(plan, "diagonal", "tail_partners")
        with Runner(engine).cells(for_whole_matrix(plan).swapping(pair_work="tail_work"), Matrix("tail_gram")) as cells:
            (filled,) = cells.fill("Comparing rare items", [Task([self], "tail_neighbors")])
        engine.drop(plan.tables["tail_partners"])
        return filled.table
