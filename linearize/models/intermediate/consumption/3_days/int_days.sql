-- One row per measure, day and class: what was used that day? All consumption is a sum of these rows.
--
-- kind: series
-- by: pdl
-- days: jour_facture, jour
-- cut: resumes
-- batch: 250000
-- key: pdl, jour, grille, classe, debut, fin
-- column jour_facture: The day that it is billed with: its own, or the eve for the hours before an event.
-- column counts_day: True on one row of each day that a grid covers, so that days can be counted.
-- column is_reference: It is on the grid that gives the meter's energy that day.
-- column exact_from: With `exact_until`, the days over which its doubt cancels out.
-- column is_shared: The point is in a collective self-consumption, so only `supplied_wh` is to be billed.
-- column index_debut_wh: With the other columns of a reading, only on the first and last days of a period.
-- column resumes: No measure, doubt or billed energy runs across the start of this day.
with spans as (
    select distinct pdl, jour_debut as first, jour_fin as last from int_measure_totals where jour_fin - jour_debut > 1
    union
    select pdl, exact_from, exact_until from int_measure_totals where exact_from is not null
    union
    select pdl, jour_debut, jour_fin from int_energies_read where grandeur_physique = 'EAALLO' and motif is null
),

inner_days as (
    select distinct pdl, each_day(first + 1, last) as jour, true as is_inner from spans where last - first > 1
),

days as (
    select
        *,
        opens_measure and jour_facture = periode_debut as opens_period,
        closes_measure and jour_facture + 1 = periode_fin as closes_period
    from int_grid_days
    left join inner_days using (pdl, jour)
)

select
    days.pdl, days.jour, jour_facture, month_of(jour_facture) as mois, periode_debut,
    days.grille, measures.classe, days.debut, days.fin,
    coalesce(share_wh, energie_wh) as energie_wh,
    covers_day and energie_wh is not null and measures.classe is not distinct from first_class as counts_day,
    is_reference, days.qualite, days.exact_from, days.exact_until,
    shares_energy or supplied.measure is not null as is_shared,
    supplied_wh::decimal(18, 3) as supplied_wh, supplied_quality, supplied_from, supplied_until,
    interval_debut, interval_quality, ends_next_day,
    if(opens_period, index_debut_wh, null) as index_debut_wh, if(opens_period, nature_debut, null) as nature_debut,
    if(closes_period, index_fin_wh, null) as index_fin_wh, if(closes_period, nature_fin, null) as nature_fin,
    if(opens_period or closes_period, id_calendrier, null) as id_calendrier,
    source_debut, source_fin,
    if(closes_measure, excess, null) as excess,
    document,
    is_inner is null and jour_facture = days.jour as resumes
from days
join int_measures as measures on measures.measure = days.measure
left join int_shares as shares on shares.measure = days.measure and shares.jour = days.jour
    and shares.classe is not distinct from measures.classe
left join int_supplied_days as supplied on supplied.measure = days.measure and supplied.jour = days.jour
    and supplied.classe is not distinct from measures.classe
order by days.jour -- so that a month is read without the others
