-- A leaf that may repeat lands as text when alone, and as an array otherwise.
create macro leaf_list(leaf) as case
    when starts_with(leaf, '[') and json_valid(leaf) then from_json(leaf, '["VARCHAR"]')
    when leaf is not null then [leaf]
end;

create macro c12_power(powers, label) as
    list_max(list_transform(powers, lambda p: case when p.classe = label then p.puissance end));
