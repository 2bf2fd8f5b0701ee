-- One row per span of int_terms and calendar month. A contract whose start is not known has periods from the month of
-- the oldest reading, and an open one to the end of the newest reading's.
--
-- kind: keyed
-- by: pdl
-- days: jour_debut, jour_fin
-- key: pdl, jour_debut
with bounded as (
    select
        *,
        if(since > earliest_day(), since, least(first_month, month_of(nullif(until, never()) - 1))) as first_day,
        if(until < never(), until, last_day(greatest(last_month, first_day)) + 1) as end_day
    from int_terms
    cross join int_months
),

months as (
    select *, unnest(range(month_of(first_day), end_day, interval 1 month))::date as mois from bounded
)

select
    pdl, mois, greatest(first_day, mois) as jour_debut, least(end_day, last_day(mois) + 1) as jour_fin,
    ref_situation_contractuelle, contrat, puissance_souscrite_kva, puissances_par_classe,
    formule_tarifaire_acheminement, id_calendrier_distributeur, id_calendrier_fournisseur, num_compteur,
    autoconsommation_collective, _document_id
from months
