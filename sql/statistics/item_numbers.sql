{% from 'statistics/numbering.sql' import numbering %}
{{ numbering('item', ref('training')) }}
