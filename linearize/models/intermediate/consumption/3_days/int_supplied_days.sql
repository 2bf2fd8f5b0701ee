-- One row per measure, day and class in a collective self-consumption, with the energy that the supplier gave. R15
-- and R17 give it for the days of a reading, which share it as they share the class's consumption.
--
-- kind: step
with sent as (
    select * from int_energies_read where grandeur_physique = 'EAALLO' and motif is null
),

sent_days as (
    select *
    from (
        select
            measure as reading, pdl, grille, debut, jour_debut, jour_fin, qualite,
            each_day(jour_debut, jour_fin) - with_eve::integer as jour_facture
        from (select distinct measure, pdl, grille, debut, jour_debut, jour_fin, with_eve, qualite from sent)
    )
    qualify row_number() over (partition by pdl, grille, jour_facture order by debut, reading) = 1
),

consumed as (
    select
        reading, days.measure, days.jour, days.debut, measures.classe,
        sent_days.jour_debut, sent_days.jour_fin, sent_days.qualite,
        coalesce(share_wh, energie_wh) as consumed_wh
    from (select * from int_grid_days semi join sent_days using (pdl, jour_facture)) as days
    left join sent_days using (pdl, grille, jour_facture)
    join int_measures as measures on measures.measure = days.measure
    left join int_shares as shares on shares.measure = days.measure and shares.jour = days.jour
        and shares.classe is not distinct from measures.classe
),

weighted as (
    select
        consumed.*, sent.energie_wh as sent_wh,
        if(max(consumed_wh) over (partition by reading, consumed.classe) > 0, greatest(1000 * consumed_wh, 0), 1)
            ::hugeint as weight
    from consumed
    left join sent on sent.measure = reading and sent.classe is not distinct from consumed.classe
)

select
    measure, jour, classe,
    case
        when sent_wh is not null
            then share(sent_wh, weight, sum(weight) over (class order by jour, debut, measure), sum(weight) over class)
        when reading is not null and consumed_wh = 0 then 0
    end as supplied_wh,
    if(jour_fin - jour_debut > 1, greatest(qualite, as_quality('proraté')), qualite) as supplied_quality,
    if(qualite = 'réel', jour_debut, null) as supplied_from,
    jour_fin as supplied_until
from weighted
window class as (partition by reading, classe)
