{% from 'statistics/numbering.sql' import numbering %}
{{ numbering('user', ref('training'), tile_size) }}
