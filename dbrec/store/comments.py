"""What the file says about itself to any SQL client. The mark on a comment also tells that dbrec made the object."""

from collections.abc import Iterator

from dbrec.engine.templates import Query, identifier, statement

MARK = " [dbrec]"
# How the comment on a table from `recommend --all --into` starts.
STORED_LISTS = "Stored lists"

_COLUMNS = {
    "user_id": "The user, as in the loaded ratings",
    "item_id": "The item, as in the loaded ratings",
    "rating": "The rating. If a pair has several, the latest counts",
    "rated_at": "When it was rated, in UTC, if known",
    "title": "The title, if known",
    "year": "The year of release, if known",
    "genres": "A list of genres",
    "n_ratings": "The number of ratings",
    "mean": "The mean rating",
    "bias": "How far above the global mean, with the other side's biases taken out",
    "iuf": "Inverse user frequency: log10(users / raters of the item)",
    "n_liked": "The number of ratings in the top 30% of the scale",
    "method": "The method, with any options that were set",
    "neighbor_id": "The similar user or item",
    "rank": "1 for the closest neighbor",
    "similarity": "The method's weight for this pair, before any amplification",
    "overlap": "The number of items or raters that the two share",
    "options": "The value of every option",
    "fitted_at": "When it was fitted, in UTC",
    "checksum": "An order-free checksum of the ratings that it saw",
    "stale": "Whether the ratings have changed since",
    "is_default": "Whether predict() or recommend() uses it",
    "top_100_share": "The share of all places in the lists that the 100 most rated items take",
    "run": "The name given to --save",
    "protocol": "How the ratings were split",
    "saved_at": "When it was saved, in UTC",
    "n": "The number of predictions, or of users for a ranker",
    "rmse": "Root mean squared error",
    "mae": "Mean absolute error",
    "coverage": "The share of predictions that needed no fallback",
    "ndcg": "Mean normalized discounted cumulative gain of the lists",
    "recall": "The mean share of a user's liked test items that their list holds",
    "precision": "The mean share of a list that is liked test items",
    "catalog_coverage": "The share of items on any list",
    "seconds": "Time taken, with shared work split among the methods that shared it",
    "best": "Whether it has the lowest RMSE, or for lists the highest nDCG",
    "gap_low": "The low end of the 95% interval of how much worse than the best it is",
    "gap_high": "The high end of that interval",
    "verdict": "best, within noise, worse, or predicted nothing",
    "fold": "The fold that tested it, from 1",
    "actual": "The held-out rating",
    "prediction": "The predicted rating",
    "source": "model, or fallback where the method had nothing to go on",
    "neighbors": "The number of neighbors who voted",
    "mean_overlap": "The mean overlap of those neighbors",
    "history_length": "The number of the user's ratings that the method saw",
    "history_from": "The shortest history in this band. Bands double in width",
    "overlap_from": "The smallest mean overlap in this band. Bands double in width",
    "users_won": "The number of users for whom it has the lowest RMSE. Ties count for each",
    "share": "That number as a share of the run's users",
}

PUBLIC = {
    "ratings": (
        "The ratings: the only source of truth. Macros see new rows at once",
        "user_id item_id rating rated_at",
    ),
    "items": ("Every rated or titled item", "item_id title year genres"),
    "user_stats": ("Each user's statistics, as of the last load or fit", "user_id n_ratings mean bias"),
    "item_stats": ("Each item's statistics, as of the last load or fit", "item_id n_ratings mean bias iuf n_liked"),
    "user_similarity": (
        "The best neighbors of each user, per fitted method",
        "method user_id neighbor_id rank similarity overlap",
    ),
    "item_similarity": (
        "The best neighbors of each item, per fitted method",
        "method item_id neighbor_id rank similarity overlap",
    ),
    "models": ("The fitted methods", "method options fitted_at n_ratings checksum stale is_default"),
    "evaluation_runs": (
        "The result of each method in each saved evaluation",
        "run protocol saved_at method n rmse mae coverage ndcg recall precision catalog_coverage top_100_share "
        "seconds best gap_low gap_high verdict",
    ),
    "evaluation_predictions": (
        "Every prediction of each saved evaluation",
        "run method fold user_id item_id actual prediction source neighbors mean_overlap history_length",
    ),
    "error_by_user": ("Saved errors per user", "run method user_id n rmse mae"),
    "error_by_history": ("Saved errors by how many ratings the user had", "run method history_from n rmse mae"),
    "error_by_overlap": ("Saved errors by the neighbors' mean overlap", "run method overlap_from n rmse mae"),
    "method_wins": ("For how many users each method of a saved run is the best", "run method users_won share"),
}


def comments_for(kind: str, name: str, about: str) -> Iterator[Query]:
    description, columns = PUBLIC.get(name, (about or "Internal: may change between versions", ""))
    yield statement("comment", kind, name, description + MARK)
    for column in columns.split():
        yield statement("comment", "column", f"{name}.{identifier(column)}", _COLUMNS[column])
