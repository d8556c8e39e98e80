"""Each command's own options. The docstrings are the help."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from dbrec.cli.app import Length, Methods, OneMethod, Seed
from dbrec.cli.output import Output, print_table, say
from dbrec.cli.tables import print_evaluation, print_explanation, print_predictions
from dbrec.database import Database
from dbrec.errors import DbrecError, require
from dbrec.models.spelling import parse_methods
from dbrec.reading.options import FileOptions

Cluster = dict[str, Any]
Item = Annotated[str, Argument(help="An id or a title.")]


def _file(help: str) -> Any:
    return Option(metavar="FILE", help=help)


def load(
    db: Database,
    out: Output,
    files: FileOptions,
    cluster: Cluster,
    sources: Annotated[list[str] | None, Argument(help="Files, globs, folders or zips.")] = None,
    titles: Annotated[str | None, _file("Titles, if they are not beside the ratings.")] = None,
    titles_table: Annotated[str | None, Option(help="The table or sheet that holds the titles.")] = None,
    titles_columns: Annotated[str | None, Option(help="The titles' columns: item,title,genres,year.")] = None,
    append: Annotated[bool, Option("--append", help="Add to the ratings already there.")] = False,
    replace: Annotated[bool, Option("--replace", help="Replace the ratings already there.")] = False,
) -> None:
    """Load ratings, and say what was understood."""
    about: dict[str, Any] = {"titles": titles, "titles_table": titles_table, "titles_columns": titles_columns}
    out.record(db.load(*sources or [], **about, append=append, replace=replace, **cluster, **files))


def info(db: Database, out: Output) -> None:
    """Show the counts, scale and models of the database."""
    out.record(db.info())


def methods(db: Database, out: Output) -> None:
    """List the methods, with their options and defaults."""
    out.rows(db.methods())


def sql(db: Database, out: Output, query: str) -> None:
    """Run SQL on the database, macros included."""
    out.rows(db.sql(query))


def sample(
    db: Database,
    out: Output,
    new: Annotated[Path, Argument(help="The database to create.")],
    users: Annotated[int | None, Option(help="How many users. By default, all.")] = None,
    items: Annotated[int | None, Option(help="How many items. By default, all.")] = None,
    seed: Seed = 0,
    per_user: Annotated[Path | None, Option(metavar="FOLDER", help="Also write one file per user here.")] = None,
) -> None:
    """Draw users and items at random into a new database."""
    out.record(db.sample(new, users=users, items=items, seed=seed, per_user=per_user))


def fit(
    db: Database,
    out: Output,
    cluster: Cluster,
    method: Methods = None,
    default: Annotated[bool, Option("--default", help="Have predict or recommend use these from now on.")] = False,
) -> None:
    """Store models and SQL macros in the database.

    By default factors and up_next, or the defaults that you chose. Stale models are refitted too.
    """
    models, shown = db.fit(method, default=default, **cluster), ["method", "n_ratings", "fitted_at", "is_default"]
    print_table(shown, [[row[name] for name in shown] for row in models]) if out.is_table else out.rows(models)


def tune(
    db: Database,
    out: Output,
    minutes: Annotated[float, Option(help="About how long to take.")] = 5,
    seed: Seed = 0,
    fit: Annotated[bool, Option(help="Fit the winners as the defaults, unless they are worse.")] = True,
) -> None:
    """Search methods and options, and test the winners on ratings that the search never saw."""
    out.rows(db.tune(minutes, seed=seed, fit=fit))


def predict(
    db: Database,
    out: Output,
    files: FileOptions,
    cluster: Cluster,
    user: Annotated[str | None, Argument()] = None,
    items: Annotated[list[str] | None, Argument(help="Ids or titles.")] = None,
    method: Methods = None,
    pairs: Annotated[str | None, _file("Users and items to predict.")] = None,
    fill: Annotated[
        str | None, _file("New users' ratings, where an empty one or a 0 asks. --to FILE.txt keeps its layout.")
    ] = None,
    round: Annotated[bool, Option("--round", help="Round to whole numbers, halves away from zero.")] = False,
    show_sql: Annotated[bool, Option("--show-sql", help="Print the SQL instead of running it.")] = False,
) -> None:
    """Predict ratings. Nothing needs to be fitted."""
    require(
        not (out.to and out.to.suffix.lower() == ".txt" and parse_methods(method)[1:]),
        "A .txt file takes one method's answers.",
    )
    result = db.predict(
        user, items or [], method, pairs=pairs, fill=fill, round=round, show_sql=show_sql, **cluster, **files
    )
    if show_sql and out.is_table:
        print("\n\n".join(row["sql"] for row in result))
    elif user is not None and out.is_table:
        print_predictions(result, ["item_id", "title"])
    else:
        out.rows(result)


def recommend(
    db: Database,
    out: Output,
    files: FileOptions,
    user: Annotated[str | None, Argument()] = None,
    rate: Annotated[
        list[str] | None, Option(metavar="ITEM=RATING", help='A new user\'s rating, such as "Alien=5". Repeats.')
    ] = None,
    ratings: Annotated[str | None, _file("A new user's ratings: a plain file, or a Letterboxd or IMDb export.")] = None,
    all: Annotated[bool, Option("--all", help="A list for every user.")] = False,
    into: Annotated[str | None, Option(metavar="TABLE", help="With --all: store the lists in the database.")] = None,
    n: Length = 10,
    method: OneMethod = None,
    genre: Annotated[list[str] | None, Option(help="Only items of this genre. Repeats, for any of them.")] = None,
    years: Annotated[str | None, Option(metavar="FROM-TO", help="Only items from 1990-1999, 2000- or 1994.")] = None,
    among: Annotated[str | None, _file("Only these items, such as those in stock: ids or titles.")] = None,
    exclude: Annotated[list[str] | None, Option(metavar="ITEM", help="Never this item. Repeats.")] = None,
) -> None:
    """List the best items that someone has not rated."""
    typed = dict(map(_typed_rating, rate)) if rate else None
    require(
        len(typed or ()) == len(set(map(_typed_rating, rate or ()))), "--rate gives one item two ratings. Give it one."
    )
    filters: dict[str, Any] = {"genre": genre, "years": years, "among": among, "exclude": exclude or []}
    result = db.recommend(user, n, rate=typed, ratings=ratings, all=all, into=into, method=method, **filters, **files)
    out.record(result) if into else out.rows(result)


def audience(db: Database, out: Output, item: Item, n: Length = 10, method: OneMethod = None) -> None:
    """List the users most likely to want an item."""
    out.rows(db.audience(item, n, method=method))


def similar(db: Database, out: Output, item: Item, n: Length = 10, method: OneMethod = None) -> None:
    """List the items most like an item."""
    out.rows(db.similar(item, n, method=method))


def neighbors(db: Database, out: Output, user: str, n: Length = 10, method: OneMethod = None) -> None:
    """List the users most like a user."""
    out.rows(db.neighbors(user, n, method=method))


def explain(db: Database, out: Output, user: str, item: Item, method: OneMethod = None) -> None:
    """Show what adds up to a prediction, and why the item is listed."""
    result = db.explain(user, item, method=method)
    print_explanation(result) if out.is_table else out.rows(result)


def evaluate(
    db: Database,
    out: Output,
    files: FileOptions,
    cluster: Cluster,
    method: Methods = None,
    train: Annotated[str | None, _file("Learn from this file, with no database.")] = None,
    test: Annotated[str | None, _file("Test on these ratings or pairs, which are left out of training.")] = None,
    fill: Annotated[str | None, _file("With --test: the ratings that its new users reveal.")] = None,
    holdout: Annotated[
        float | None, Option(help="Test on this share. The default is 0.2, or for lists --last 5.")
    ] = None,
    folds: Annotated[int | None, Option(help="Cross-validate.")] = None,
    given: Annotated[int | None, Option(help="A fifth of the users are new, and reveal this many ratings.")] = None,
    last: Annotated[int | None, Option(help="Test on each user's latest ratings.")] = None,
    after: Annotated[str | None, Option(metavar="DATE", help="Test on the ratings from this date on.")] = None,
    user: Annotated[str | None, Option(help="Predict each of one user's ratings from their others.")] = None,
    item: Annotated[list[str] | None, Option(help="With --user: only this id or title. Repeats.")] = None,
    seed: Seed = 0,
    lists: Annotated[bool, Option("--lists", help="Compare predictors by their lists, as rankers are.")] = False,
    n: Annotated[int, Option("-n", help="The length of those lists.")] = 10,
    predictions: Annotated[bool, Option("--predictions", help="Give every prediction instead of the summary.")] = False,
    save: Annotated[
        str | None, Option(metavar="NAME", help="Store the run and its predictions in the database.")
    ] = None,
    plot: Annotated[Path | None, _file("Draw the result: .png, .svg or .pdf.")] = None,
) -> None:
    """Compare methods on ratings that they have not seen.

    By default baseline, item_baseline and factors. An option can be a grid: -m pearson:k=10,20,40.
    """
    protocol: dict[str, Any] = {
        "test": test,
        "fill": fill,
        "holdout": holdout,
        "folds": folds,
        "given": given,
        "last": last,
        "after": after,
    }
    result = db.evaluate(
        method, train=train, **protocol, user=user, items=item or [], seed=seed, lists=lists, n=n,
        predictions=predictions, save=save, plot=plot, **cluster, **files,
    )  # fmt: skip
    if predictions and result.predictions is not None:
        out.rows(result.predictions)
    elif out.is_table:
        if user is not None and result.predictions:
            print_predictions(result.predictions, ["item_id", "title", "actual"])
            print()
        print_evaluation(result)
    else:
        out.rows(result)
    if save:
        say(f"Saved as '{save}'. See the views error_by_user, error_by_history, error_by_overlap and method_wins.")


def export(
    db: Database,
    out: Output,
    file: Annotated[Path, Argument(help="The copy to write or replace.")],
    public: Annotated[bool, Option("--public", help="Only the models and titles, with nothing about a user.")] = False,
    min_raters: Annotated[int | None, Option(help="With --public: rarer items get no model. The default is 5.")] = None,
) -> None:
    """Write a compact copy for apps, even while they read the old one."""
    out.record(db.export(file, public=public, min_raters=min_raters))


def forget(db: Database, out: Output, users: Annotated[list[str], Argument(help="Their ids.")]) -> None:
    """Remove users from the database and its bytes, and refit the models."""
    out.record(db.forget(*users))


def _typed_rating(text: str) -> tuple[str, float]:
    item, _, rating = text.rpartition("=")
    try:
        if item.strip():
            return item, float(rating.replace(",", "."))
    except ValueError:
        pass
    raise DbrecError(f'Cannot read --rate "{text}". Write it like "Alien=5".')


IN_ORDER = (
    load,
    info,
    methods,
    sql,
    sample,
    fit,
    predict,
    recommend,
    audience,
    similar,
    neighbors,
    explain,
    evaluate,
    tune,
    export,
    forget,
)
