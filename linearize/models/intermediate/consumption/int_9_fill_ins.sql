-- The intervals that energies give where the indexes say nothing. Of those that overlap each other, the earliest
-- wins, then the longest. One that the indexes measure in part gives the other days what is left of it
-- or, if it is an estimate, makes up for one or is less than they measure, their share by days.
--
-- kind: step
with winners as (
    select *
    from int_8_energies
    where free_days > 0 or overrides
    qualify coalesce(jour_debut >= max(jour_borne) over (
        partition by pdl order by jour_debut, jour_borne desc, margin_wh, source desc, debut, fin
        rows between unbounded preceding and 1 preceding
    ), true)
),

partial as (
    select *, qualite = 'réel' and not makes_up and not disagrees as leaves_a_rest from winners
    where measured_wh is not null and not overrides
),

partial_days as (
    select pdl, debut, jour_debut + unnest(range(jour_borne - jour_debut))::integer as jour from partial
),

measured_classes as (
    select pdl, debut, class.grille, class_name(class.classe_temporelle) as classe, sum(class.energie_wh) as counted_wh
    from (
        select partial_days.pdl, partial_days.debut, unnest(classes) as class
        from partial_days
        join int_7_measured_days as shares on shares.pdl = partial_days.pdl and shares.jour_facture = partial_days.jour
    )
    group by all
),

-- What is left of each class, on the grids whose classes the indexes have too. Rounding makes no negative.
rests as (
    select
        pdl, debut, class.grille, class.classe_temporelle, class.index_debut_wh, class.index_fin_wh,
        case
            when not leaves_a_rest then share(class.energie_wh, 0, free_days, jour_borne - jour_debut)
            when class.energie_wh - coalesce(counted_wh, 0) between -1000 and 0 then 0
            else class.energie_wh - coalesce(counted_wh, 0)
        end as rest_wh
    from (select * exclude (grille), unnest(classes) as class from partial)
    left join (select * rename (pdl as its_pdl, debut as its_debut) from measured_classes) on its_pdl = pdl
        and its_debut = debut and grille = class.grille
            and classe is not distinct from class_name(class.classe_temporelle)
    qualify not leaves_a_rest
        or abs(coalesce(sum(counted_wh) over (partition by pdl, debut, class.grille), 0) - measured_wh) <= margin_wh
),

left_over as (
    select
        pdl, debut, min(grille) as rest_grid,
        list_sort(list(class_energy(grille, classe_temporelle, rest_wh, index_debut_wh, index_fin_wh))) as rest
    from rests
    group by all
),

-- Each run of days with no index takes its share of that.
runs as (
    select pdl, debut, min(jour) as first, max(jour) + 1 as last, min(nth) - 1 as before, max(nth) as after
    from (
        select *, row_number() over (partition by pdl, debut order by jour)::integer as nth
        from partial_days
        anti join (select pdl, jour from int_7_measured_days where covers_day) using (pdl, jour)
    )
    group by pdl, debut, jour - nth
),

completed as (
    select partial.* replace (
        if(first = jour_debut, debut, midnight(first)) as debut, if(last = jour_borne, fin, midnight(last)) as fin,
        first as jour_debut, last as jour_borne, coalesce(rest_grid, 'totalisateur') as grille,
        if(qualite = 'réel' and (straddled or makes_up or after - before < free_days), 'proraté', qualite) as qualite,
        list_transform(
            coalesce(rest, [class_energy('totalisateur', null, energie_wh - measured_wh, null, null)]),
            lambda c: class_energy(
                c.grille, c.classe_temporelle, share(c.energie_wh, before, after, free_days),
                if(first = jour_debut, c.index_debut_wh, null), if(last = jour_borne, c.index_fin_wh, null)
            )
        ) as classes
    )
    from partial
    join runs using (pdl, debut)
    left join left_over using (pdl, debut)
)

select
    pdl, debut, fin, jour_debut, jour_borne, grid_energy(classes, grille) as energie_wh, grille,
    if(disagrees and not overrides or energie_wh < 0 and not makes_up and measured_wh is not null, 'douteux', qualite)
        as qualite,
    classes,
    id_calendrier_distributeur, id_calendrier_fournisseur, margin_wh, makes_up, overrides,
    source as source_debut, source as source_fin, _document_id
from (
    select * exclude (energie_wh) from winners where measured_wh is null or overrides
    union all by name
    select * exclude (energie_wh) from completed
)
