"""Files of format 1 open whole and give the answers that they gave. format_1/make.py wrote them."""

import json
import shutil
import tarfile
from pathlib import Path

import duckdb
import pytest
import samples

import dbrec

OLD_DEFAULTS = ("item_baseline", "ease")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format_1")
    with tarfile.open(Path(__file__).parent / "format_1/files.tar.xz") as files:
        for entry in files:
            (folder / entry.name).write_bytes(files.extractfile(entry).read())
    return folder


@pytest.fixture
def old(unpacked, tmp_path, db):
    shutil.copytree(unpacked, tmp_path, dirs_exist_ok=True)
    return db


@pytest.fixture(scope="module")
def answers(unpacked):
    recorded = json.loads((unpacked / "answers.json").read_text())
    return {query: [tuple(map(pytest.approx, row)) for row in rows] for query, rows in recorded.items()}


def answer_to(answers, text):
    return next(rows for query, rows in answers.items() if text in query)


def check_macros(db, answers, but=()):
    for query, rows in answers.items():
        if not any(text in query for text in but):
            assert rows and db.sql(query).rows == rows, query


def check_library(db, answers):
    assert db.recommend(2).rows == answer_to(answers, "recommend(2)")
    assert db.recommend(3, 3, genre="Drama", exclude=9).rows == answer_to(answers, "recommend(3")
    assert db.recommend(rate={1: 5, 2: 1}).rows == answer_to(answers, "recommend_for")
    assert [row[1:] for row in db.recommend(all=True).rows if row[0] == 2] == answer_to(answers, "recommend(2)")
    assert [row[:5] for row in db.similar(1).rows] == answer_to(answers, "similar_items")
    assert db.neighbors(2).rows == answer_to(answers, "similar_users")
    for method, macro in [(None, "predict("), ("pearson:k=5:reg_item=2", "predict_pearson(")]:
        assert [(row[1], *row[3:6]) for row in db.predict(2, 11, method).rows] == answer_to(answers, macro)


def state(db):
    (info,) = db.info()
    return info["format_version"], info["default_predictor"], info["default_ranker"]


def test_reading_changes_nothing(old, answers, notes, unpacked):
    check_macros(old, answers)
    check_library(old, answers)
    assert state(old) == (1, *OLD_DEFAULTS) and notes == []
    old.close()
    assert Path(old.name).read_bytes() == (unpacked / "ratings.duckdb").read_bytes()


def test_a_write_migrates_it_with_all_that_it_holds(old, answers):
    old.load(titles=samples.TITLES[:16])
    assert state(old) == (2, *OLD_DEFAULTS)
    check_macros(old, answers)
    check_library(old, answers)


def test_with_no_ranker_fitted_it_keeps_ease_through_an_append(old):
    old.sql("delete from dbrec_fits where method = 'ease'")
    old.load([(777, 1, 5)], append=True)
    assert state(old) == (2, *OLD_DEFAULTS)


def test_a_migration_that_fails_leaves_the_old_file(old, answers, monkeypatch):
    def full_disk(*_):
        raise dbrec.DbrecError("The disk is full.")

    monkeypatch.setattr("dbrec.store.saving.publish", full_disk)
    with pytest.raises(dbrec.DbrecError, match="disk"):
        old.fit()
    assert state(old) == (1, *OLD_DEFAULTS)
    check_macros(old, answers)


def test_fit_brings_the_new_defaults_and_one_command_the_old(old, answers):
    old.fit()
    assert state(old) == (2, "factors", "up_next")
    check_macros(old, answers, but=["recommend", "predict(", "similar_items", "models"])
    old.fit(OLD_DEFAULTS, default=True)
    old.fit()
    assert state(old) == (2, *OLD_DEFAULTS)
    check_macros(old, answers, but=["models"])
    check_library(old, answers)


def test_its_export_is_appended_and_replaced(old, answers, tmp_path):
    old.export(tmp_path / "new.duckdb")
    with dbrec.connect(tmp_path / "new.duckdb") as new:
        check_macros(new, answers, but=["evaluation_runs", "error_by_user"])
    with duckdb.connect(copy := tmp_path / "app.duckdb") as app:
        app.execute("insert into ratings values (777, 1, 5, null)")
    with pytest.raises(dbrec.DbrecError, match="would lose 1 rating"):
        old.export(copy)
    old.sql("delete from ratings where user_id = 7")
    old.load(copy, append=True)
    assert old.sql("select distinct user_id from ratings where user_id in (7, 777)").rows == [(777,)]
    assert state(old) == (2, *OLD_DEFAULTS) and old.sql("select stale from models").rows == [(True,)] * 3
    check_macros(old, answers, but=["recommend", "predict", "similar", "models"])
    assert old.recommend(777)[0]["because"] == "Matrix, The (1999)"
    old.fit(OLD_DEFAULTS)
    assert old.export(copy)[0]["ratings"] == old.info()[0]["ratings"]


def test_forget_keeps_its_defaults(old):
    old.forget(2)
    assert state(old) == (2, *OLD_DEFAULTS) and old.sql("select stale from models").rows == [(False,)] * 3
    users = {user for (user,) in old.sql("select user_id from error_by_user union select user_id from ratings").rows}
    assert users == set(range(1, 21)) - {2}


def test_its_public_export(old, answers, tmp_path):
    old.export(tmp_path / "public.duckdb", public=True, min_raters=1)
    with dbrec.connect(tmp_path / "public.duckdb") as public:
        check_macros(public, {query: rows for query, rows in answers.items() if "_for" in query or "r_items" in query})


def test_a_later_format_is_refused(old, tmp_path):
    with duckdb.connect(old.name) as file:
        file.execute("update dbrec_meta set format_version = 3")
    before = Path(old.name).read_bytes()
    calls = [old.info, old.fit, lambda: old.recommend(2), lambda: old.sql("delete from ratings"), lambda: old.forget(2)]
    for call in [*calls, lambda: old.load([(1, 1, 5)], replace=True), lambda: old.export(tmp_path / "new.duckdb")]:
        with pytest.raises(dbrec.DbrecError, match=r"format version 3.*upgrade"):
            call()
    old.close()
    assert Path(old.name).read_bytes() == before
