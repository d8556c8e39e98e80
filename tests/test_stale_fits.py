"""After the ratings change, every way to ask for a prediction still gives the same one."""

import pytest
import samples

CHANGES = {
    "append": lambda db: db.load([(77, 1, 5), (77, 3, 1), *((user, 99, 5) for user in range(1, 9))], append=True),
    "insert": lambda db: db.sql("insert into ratings (user_id, item_id, rating) values (77, 1, 5), (77, 3, 1)"),
    "delete": lambda db: db.sql("delete from ratings where user_id = 2 or item_id = 5"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_stale_blend_predicts_alike_for_a_user_for_pairs_and_in_a_macro(db, change):
    db.load(list(samples.tastes(users=30, items=20)))
    db.fit("0.5*factors:k=3:features=4:rounds=2 + 0.5*item_baseline", default=True)
    CHANGES[change](db)
    pairs = [(1, 5), (77, 7), (2, 7)]
    alone = [db.predict(*pair)[0]["prediction"] for pair in pairs]
    assert [row["prediction"] for row in db.predict(pairs=pairs)] == pytest.approx(alone, abs=1e-4)
    assert db.sql("select prediction from predict(1, 5)").rows[0][0] == pytest.approx(alone[0], abs=1e-4)
