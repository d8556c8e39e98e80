{# The short statements that wrap a SELECT or manage a connection. #}

{% macro with_stages(stages, last, hints, lesson) %}
{% set own_with = stages and last.text.startswith('with ') %}
{% for name, stage in stages.items() %}
{% if lesson and stage.comment %}
{{ stage.comment }}
{% endif %}
{{ 'with ' if loop.first }}{{ name }} as {{ stage.hint ~ ' ' if stage.hint and hints and not lesson }}(
    {{ stage.text | indent(4) if lesson else stage.text }}
){{ ',' if own_with or not loop.last }}
{% if not lesson %}

{% endif %}
{% endfor %}
{% if lesson and last.comment %}
{{ last.comment }}
{% endif %}
{{ last.text[5:] if own_with else last.text }}
{% endmacro %}

{% macro create_empty(table, select) %}create table {{ table }} as {{ select }} limit 0{% endmacro %}
{% macro create_table(table, select) %}create table {{ table }} as {{ select }}{% endmacro %}
{% macro create_view(view, select) %}create or replace view {{ view }} as {{ select }}{% endmacro %}
{% macro create_macro(signature, select) %}create or replace macro {{ signature }} as table {{ select }}{% endmacro %}
{% macro insert(table, select) %}insert into {{ table }} by name {{ select }}{% endmacro %}
{% macro delete_users(table, users) %}delete from {{ table }} where cast(user_id as varchar) in (select unnest({{ users | literal }})){% endmacro %}
{% macro drop(kind, name) %}drop {{ kind }} if exists {{ name }}{% endmacro %}
{% macro comment(kind, name, text) %}comment on {{ kind }} {{ name }} is {{ text | literal }}{% endmacro %}

{% macro everything(table) %}select * from {{ table }}{% endmacro %}
{% macro distinct(column, table) %}select distinct {{ column }} from {{ table }}{% endmacro %}
{% macro count(table) %}select count(*) from {{ table }}{% endmacro %}
{% macro describe(table) %}describe {{ table }}{% endmacro %}
{% macro parquet(files) %}select * from read_parquet({{ files | literal }}, hive_partitioning = false){% endmacro %}
{% macro copy(select, path, options) %}copy ({{ select }}) to {{ path | literal }} ({{ options }}){% endmacro %}
{% macro text_options(layout) %}format csv, delimiter {{ layout.separator | literal }}, header {{ layout.has_header | literal }}{% endmacro %}

{% macro attach(path, alias, options) %}attach {{ path | literal }} as {{ alias }} (type duckdb, {{ options }}){% endmacro %}
{% macro attach_memory(alias) %}attach if not exists ':memory:' as {{ alias }}{% endmacro %}
{% macro new_file(version) %}storage_version {{ version | literal }}{% endmacro %}
{% macro storage_version(alias) %}select regexp_extract(tags['storage_version'], 'v[\d.]+') from duckdb_databases() where database_name = {{ alias | literal }}{% endmacro %}
{% macro copy_database(source, target) %}copy from database {{ source }} to {{ target }}{% endmacro %}
{% macro indexes(database, table) %}select sql from duckdb_indexes() where database_name = {{ database | literal }} and schema_name = 'main' and table_name = {{ table | literal }}{% endmacro %}
{% macro detach(alias) %}detach database if exists {{ alias }}{% endmacro %}
{% macro use(alias) %}use {{ alias }}{% endmacro %}
{% macro checkpoint(alias) %}checkpoint {{ alias }}{% endmacro %}
{% macro set(name, value) %}set global {{ name }} = {{ value | literal }}{% endmacro %}
{% macro set_for_session(name, value) %}set session {{ name }} = {{ value | literal }}{% endmacro %}
{# DuckDB's own bar would print to stdout. #}
{% macro silent_progress(tracked) %}set enable_progress_bar = {{ tracked | literal }}; set enable_progress_bar_print = false{% endmacro %}
{% macro log_files() %}call enable_logging('FileSystem'){% endmacro %}
{% macro logged_files() %}select distinct path from duckdb_logs_parsed('FileSystem') where op = 'OPEN'{% endmacro %}
{% macro end_log() %}call disable_logging(); call truncate_duckdb_logs(){% endmacro %}
{% macro transaction(step) %}{{ step }} transaction{% endmacro %}
{% macro try_format(formats) %}select try_strptime('', {{ formats | literal }}){% endmacro %}
{% macro users_query(text) %}select * from query({{ text | literal }}){% endmacro %}
{% macro optimizers() %}select name from duckdb_optimizers(){% endmacro %}
{% macro settings() %}select current_setting('threads'), current_setting('memory_limit'){% endmacro %}
