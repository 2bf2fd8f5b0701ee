-- One row per meter and day, with the grid that gives its energy: the first sound one, of indexes if there are any.
--
-- kind: step
-- column fin: Where that grid's last measure of the day ends.
with grids as (
    select
        pdl, jour, grille,
        bool_or(with_eve) as is_split,
        bool_or(covers_day or with_eve) as is_whole,
        max(precedence) as precedence,
        coalesce(max(qualite) filter (total_wh is not null), as_quality('manquant')) as qualite,
        max(exact_from) as exact_from, max(exact_until) as exact_until,
        min(jour_debut) as jour_debut, max(jour_fin) as jour_fin,
        max(fin) filter (jour + 1 >= jour_fin) as fin
    from int_measure_days
    where is_kept
    group by pdl, jour, grille
),

-- A doubt that cancels out must do so in the meter's energy too: its days give way to another grid all together,
-- or not at all.
relieved as (
    select doubt.pdl, doubt.grille, doubt.exact_from, true as is_relieved
    from grids as doubt
    join grids as other on other.pdl = doubt.pdl and other.jour = doubt.jour and is_sound(other.qualite)
        and other.precedence <= 1 and other.jour_debut >= doubt.exact_from and other.jour_fin <= doubt.exact_until
    where not is_sound(doubt.qualite) and other.is_split >= doubt.is_split
    group by doubt.pdl, doubt.grille, doubt.exact_from, doubt.exact_until
    having count(distinct doubt.jour) = doubt.exact_until - doubt.exact_from
),

-- An event's reading has no totaliser, which then cannot part a day between two periods.
split_days as (
    select distinct pdl, jour, true as on_split_day from grids where is_split
),

judged as (
    select
        *,
        if(is_sound(qualite) or exact_from is not null and is_relieved is null, as_quality('réel'), qualite) as doubt,
        grille = 'totalisateur' and on_split_day is true and not is_split as misses_split
    from grids
    left join relieved using (pdl, grille, exact_from)
    left join split_days using (pdl, jour)
)

select pdl, jour, unnest(arg_min(
    struct_pack(grille, fin),
    (doubt = as_quality('manquant'), misses_split, not is_whole, precedence > 1, doubt, precedence, grille)
))
from judged
group by pdl, jour
