{#
  The names that no template stands behind. Whoever makes a plan gives it a table, or a stand-in, for those it reads.

  The data
  source: user_id, item_id, rating, rated_at. Ratings in the order they arrived. A pair may repeat
  titles: item_id, title, year, genres
  links: item_id, imdb_no
  fits: method, options, fitted_at, n_rows, checksum, is_default

  The question. Its stand-ins are in questions/ and splits/
  queries: query_no, user_id. The people asked about
  given: query_no, user_id, item_id, rating, rated_at. Their ratings. user_id is NULL for someone who is not stored
  pairs: target_no, query_no, user_id, item_id. The ratings wanted
  people: user_id. Whose lists or predictions are wanted
  asked: user_id, item_id, rating, rated_at. A file of pairs, or the ratings that are tested
  filled: user_id, item_id, rating, rated_at. The ratings that new users reveal
  probe: user_id, item_id. Pairs whose known ratings are tested
  split: user_id, item_id, rating, rated_at, fold

  Files and names, as they are read
  cells: cell_0, cell_1, ..., ragged, record_no. A file's text. Its stand-ins are in load/
  matches: record_no, item_id. The items that the rows of one person's file name
  wanted: wanted_no, id, title, year, imdb_no. What is looked up in the catalog

  What numpy learns
  all_tastes: query_no, taste, variances. The factors of every stored user
  inverse: subject_no, neighbor_no, weight. The largest weights from the inverse of a Gram matrix
  item_factors: item_no, factors, bias, variances, pull
  priors: mean, deviation, noise_precision, precision, usual_taste, per_log_length, usual_factors, usual_bias, usual_variances

  Copies for apps, and saved evaluations
  our_ratings: as source. The database's ratings, where source is a copy's
  our_items: as titles. The database's titles, where titles are a copy's
  exported_items: as titles. A copy's titles when it was made
  taken_ratings: copy_path, export_id, and the ratings that a file of format 1 has taken from copies
  taken_items: the same for titles
  runs: the table evaluation_runs
  run_predictions: the table evaluation_predictions

  Results that are read again
  triangle: subject_no, neighbor_no and more. Half of a symmetric matrix
  learned: any table of a fit
  old_numbers: the known_users or known_items that a fit was made with
  result: any table that a runner has filled
#}
