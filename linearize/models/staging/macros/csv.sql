-- One row per filled line below the header, in the CSV documents of a raw view. `entry` is its number
-- in the file, and `names` the folded names of its cells. A slice after the first begins with a copy
-- of the header, and so does each of several files that were put end to end.
create macro csv_lines(raw, as_sent := false) as table
with sheets as (
    select
        _document_id, _flux_type, _first_position,
        from_json(_layout, '{"header": "BIGINT", "lines": "BIGINT", "folded": ["VARCHAR"]}') as layout,
        from_json(if(as_sent, content::varchar, sound_dates(content, _layout)),
            '{"lignes": [["VARCHAR"]]}').lignes as lines
    from query_table(raw)
    where _is_csv
),

lines as (
    select
        _document_id, _flux_type, layout.folded as names, layout.lines as last_entry,
        if(_first_position = 1, layout.header, 1) as header_at, lines[header_at] as header,
        if(_first_position = 1, 0, _first_position - 2) as lines_before,
        unnest(lines) as line, generate_subscripts(lines, 1) as place
    from sheets
)

select _document_id, _flux_type, lines_before + place as entry, last_entry, names, line
from lines
where place > header_at and case
    when line[-1] = header[-1] and ltrim(line[1], chr(65279)) = header[1] then line[2:] <> header[2:]
    when trim(line[1]) = '' then trim(array_to_string(line, ''), ' ' || chr(9) || chr(160)) <> ''
    else true
end;

create macro cell(line, names, name) as given(line[list_position(names, name)]);
