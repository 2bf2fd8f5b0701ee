-- One row per energy of int_energies_read and class, with what the indexes of its grid measure on its days.
--
-- kind: step
-- column days: The number of its days that the indexes cover.
with energy_days as (
    select measure, pdl, grille, each_day(jour_debut, jour_fin) - with_eve::integer as jour_facture
    from (
        select distinct measure, pdl, grille, jour_debut, jour_fin, with_eve
        from int_energies_read
        where grandeur_physique = 'EA' and motif is null
    )
),

step_days as (
    select
        pdl, grille, classe, debut, fin, jour_debut, jour_fin, margin_wh, source_debut, source_fin,
        try_cast(energie_wh as decimal(18, 3)) as energie_wh,
        each_day(jour_debut, jour_fin) as jour, jour - with_eve::integer as jour_facture
    from int_steps
    semi join (select distinct pdl, grille from energy_days) using (pdl, grille)
    where grandeur = 'CONS EA' and energie_wh is not null
),

daily_flux as (
    select list(rank) as daily from int_sources where is_daily
)

select
    measure, classe,
    sum(if(
        jour_fin - jour_debut > 1, share(energie_wh, 1, jour - jour_debut + 1, jour_fin - jour_debut), energie_wh
    )) as measured_wh,
    max(margin_wh) as margin_wh,
    count_if(jour_fin > jour_debut) as days,
    min(debut) as debut, max(fin) as fin, min(jour_debut) as jour_debut, max(jour_fin) as jour_fin,
    bool_or(list_contains(daily, source_debut) or list_contains(daily, source_fin)) as has_daily_index
from step_days
join energy_days using (pdl, grille, jour_facture)
cross join daily_flux
group by measure, classe
