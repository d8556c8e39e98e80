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

  What numpy learns
  inverse: subject_no, neighbor_no, weight. The largest weights from the inverse of a Gram matrix
  item_factors: item_no, factors, bias, variances, pull
  priors: mean, deviation, noise_precision, precision, usual_taste, per_log_length, usual_factors, usual_bias, usual_variances

  Results that are read again
  triangle: subject_no, neighbor_no and more. Half of a symmetric matrix
  learned: any table of a fit
  old_numbers: the known_users or known_items that a fit was made with
  result: any table that a runner has filled
  outcomes: method, fold, user_id, item_id, actual, prediction, source, neighbors, mean_overlap, history_length
#}
