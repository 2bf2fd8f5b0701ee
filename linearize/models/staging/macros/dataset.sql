-- What the models generated for users' datasets are made of.

create macro dataset_places(names, wanted) as [coalesce(list_position(names, name), 0) for name in wanted];

create macro dataset_text(cell) as case
    when ascii(cell) between 33 and 126 and ascii(cell[-1]) between 33 and 126 then cell
    else nullif(trim(cell, e' \t\r\n' || chr(160)), '')
end;

-- A spreadsheet's line of totals, which would double every sum. Total is also a
-- company, and Somme a department, so these need an empty cell, a colon, or nothing but numbers beside them.
create macro dataset_total(line) as fold_name(line[1]) in ('grand_total', 'total_general', 'totaux')
    or fold_name(line[1]) in ('total', 'somme') and (list_contains(line, '') or contains(line[1], ':'))
    or fold_name(line[1]) = 'total' and not regexp_matches(array_to_string(line[2:], ' '), '\pL{4}');

create macro dataset_items(value) as
    case json_type(value) when 'ARRAY' then json_extract(value, '$[*]') else [value] end;

-- The children of some JSON values, or XML elements, that have this name.
create macro dataset_children(parents, pointer) as
    flatten(list_transform(parents, lambda parent: dataset_items(json_extract(parent, pointer))));

-- Without a path, the records are the items of a document's list, if it has one.
create macro dataset_records(content) as case
    when json_type(content) = 'ARRAY' then json_extract(content, '$[*]')
    when list_contains(json_type(content, '$.*'), 'ARRAY') then json_extract(content, '$.*[*]')
    else [content]
end;

create macro dataset_child(text, pointer) as case when json_valid(text) then
    coalesce(json_extract_string(text, '/0' || pointer), json_extract_string(text, pointer))
end;

-- The text of an XML element that also has attributes.
create macro dataset_leaf(text) as coalesce(
    case when starts_with(text, '[{') and json_valid(text) then json_extract_string(text, '/0/#text') end, text);

-- 1.234 and 1,234 are each a little over one, or over a thousand.
create macro dataset_ambiguous(text) as regexp_full_match(text, '[+−-]?[1-9]\d{0,2}[.,]\d{3}');

-- A number with a decimal point and no grouping, or NULL. mark may be NULL.
create macro dataset_number(text, mark) as case
    when mark is null and dataset_ambiguous(text) then null
    when mark is distinct from ','
        and regexp_full_match(
            text, '[+−-]?(\d*|[1-9]\d{0,2}([, ''’\x{A0}\x{202F}\x{2009}]\d{3})+)(\.\d*)?([eE][+-]?\d+)?'
        )
        then regexp_replace(replace(text, '−', '-'), '[^\d.eE+-]', '', 'g')
    when mark is distinct from '.'
        and regexp_full_match(
            text, '[+−-]?(\d*|[1-9]\d{0,2}([. ''’\x{A0}\x{202F}\x{2009}]\d{3})+)(,\d*)?([eE][+-]?\d+)?'
        )
        then replace(regexp_replace(replace(text, '−', '-'), '[^\d,eE+-]', '', 'g'), ',', '.')
end;

-- The number, if it has no more than so many decimals. A large exponent is
-- refused, since a spreadsheet that writes 9,91E+13 has dropped digits.
create macro dataset_exact(number, decimals) as case
    when regexp_full_match(number, '[+-]?\d*(\.\d{0,' || decimals || '}0*)?') and regexp_matches(number, '\d')
        then number
    when abs(try_cast(number as double)) < 1e11
        and try_cast(number as decimal(38, 24)) = round(try_cast(number as decimal(38, 24)), decimals)
        and contains(lower(number), 'e') then try_cast(number as decimal(38, 24))::varchar
end;

create macro dataset_boolean(text) as case
    when lower(text) in ('true', 'vrai', 'yes', 'oui', 'y', 'o', '1') then true
    when lower(text) in ('false', 'faux', 'no', 'non', 'n', '0') then false
end;

-- A date, unless its file shows that the file puts the month first.
create macro dataset_day_first(text, month_first) as case
    when not (month_first and regexp_matches(text, '^\d\d?[/.-]'))
        then regexp_replace(text, '^(\d{4})(\d\d)(\d\d)$', '\1-\2-\3')
end;

-- What date_format made of a text, or else the text if it is ISO. %Y reads 25 as the year 25.
create macro dataset_dated(text, parsed) as
    case when year(parsed) >= 1000 then parsed::varchar when text like '____-%' then text end;

create macro dataset_stamp(name) as coalesce(
    try_strptime(
        regexp_replace(regexp_extract(name, '(?:^|\D)(20\d\d[-_.]?[01]\d[-_.]?[0-3]\d)', 1), '\D', '', 'g'), '%Y%m%d'
    ),
    try_strptime(
        regexp_replace(regexp_extract(name, '(?:^|\D)([0-3]\d[-_.]?[01]\d[-_.]?20\d\d)', 1), '\D', '', 'g'), '%d%m%Y'
    ),
    try_strptime(
        regexp_replace(regexp_extract(name, '(?:^|\D)([01]\d[-_.]20\d\d)(?:\D|$)', 1), '\D', '', 'g'), '%m%Y'
    ));

-- What tells two exports with the same content apart: the date in their names, else their names without a mark of copy.
create macro dataset_export(name) as
    coalesce(dataset_stamp(name)::varchar, fold_name(regexp_replace(parse_filename(name, true),
    '(?i)^cop(y of|ie de) |( ?\(\d+\)|[ _-]+(copy|copie|bis|again|resent|renvoi|v\d+)( \d+)?)+$', '', 'g')));

-- A dataset's deliveries, in order, each with the export that it belongs to.
-- One pattern cuts a name round its part's number, the other captures how many
-- parts there are. Exports are ordered by the date in their names, then by the
-- other numbers there, then by arrival. The numbers of 31-01-25 say nothing of
-- the order, since either end may be the year. One run's deliveries share
-- landed_at, and the order of its commits means nothing.
create macro dataset_files(dataset, part_pattern, parts_pattern, fixed_parts, latest_of_name) as table
with named as (
    select *,
        max(change) over (partition by landed_at) as run,
        try_cast(regexp_extract(parse_filename(member), part_pattern, 2) as integer) as part_number,
        regexp_replace(parse_filename(member), part_pattern, '\1*\3') as export,
        try_cast(regexp_extract(parse_filename(member), parts_pattern, 1) as integer) as named_parts
    from deliveries
    where family = dataset
),
numbered as (
    select
        document_id, member, landed_at, modified_at, run, export, part_number as part,
        coalesce(named_parts, fixed_parts) as parts
    from named
    qualify part_number is null and not latest_of_name
        or row_number() over (partition by export, part_number order by run desc, modified_at desc, document_id) = 1
),
exports as (
    select *,
        parts = 1 or coalesce(
            count(*) over export = parts
            and max(part) over export - min(part) over export = count(*) over export - 1
            and min(part) over export <= 1, false) as complete,
        -- No constant in this struct: DuckDB's window would read past its one value.
        case when part is null then (modified_at, run) else max((modified_at, run)) over export end as arrival
    from numbered
    window export as (partition by export)
)
select
    document_id as _document_id, member as file_name, modified_at, landed_at, part, parts, complete,
    dense_rank() over (order by
        dataset_stamp(export) nulls first,
        list_transform(
            regexp_extract_all(regexp_replace(export, '(^|\D)\d\d[-_.]\d\d[-_.]\d\d(\D.*|$)', ''), '\d+'),
            lambda digits: try_cast(digits as double)
        ),
        arrival, case when part is null then document_id else '' end, export
    ) as export_rank
from exports;
