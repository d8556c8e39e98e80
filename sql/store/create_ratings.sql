{# Creates the table `ratings`, which refuses a rating outside the scale.
   Reads: nothing
   Gives: nothing #}
create table ratings (
    user_id {{ id_types.user }} not null,
    item_id {{ id_types.item }} not null,
    rating double not null check (rating between {{ allowed.low | literal }} and {{ allowed.high | literal }}),
    rated_at timestamp
)
