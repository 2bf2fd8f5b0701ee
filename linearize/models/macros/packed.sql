-- Several texts in one column, for the largest staging tables. ASCII's unit
-- separator parts the fields, and its record separator the items of a list.

-- A document in which no text holds either of them.
create macro without_separators(content) as case
    when contains(content::varchar, '\u001') then regexp_replace(replace(content, '\\', '\u005c'), '\\u001[EeFf]', '\\ufffd', 'g')
    else content::varchar
end;

create macro pack(a, b) as concat(a, chr(31), b),
    (a, b, c, d) as concat(a, chr(31), b, chr(31), c, chr(31), d);

create macro pack_item(a, b) as concat(a, chr(31), b, chr(30)),
    (a, b, c) as concat(a, chr(31), b, chr(31), c, chr(30));

create macro pack_list(items, last) as concat(list_aggregate(items, 'string_agg', ''), last);

create macro packed_items(packed) as string_split(packed, chr(30));

create macro packed_fields(packed) as string_split(packed, chr(31));

create macro packed_field(fields, n) as nullif(fields[n], '');
