-- Reading a landed CSV, whose content is {"lignes": [[cell, ...], ...]}.

create macro csv_names(line) as
    list_transform(line, lambda name: trim(regexp_replace(lower(strip_accents(name)), '[\s_\x{A0}]+', ' ', 'g')));

-- The number of the line that holds this column name. Titles may come before it.
create macro csv_header(lignes, name) as
    list_position(list_transform(lignes[:50], lambda line: list_contains(csv_names(line), name)), true);

create macro cell(line, names, name) as nullif(nullif(trim(line[list_position(names, name)]), ''), 'null');

-- The number in the whole file of a slice's nth line. A slice after the first
-- begins with a copy of the header.
create macro csv_line(first_position, n) as case when first_position = 1 then n else first_position + n - 2 end;
