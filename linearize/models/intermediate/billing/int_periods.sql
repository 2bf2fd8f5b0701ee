-- One row per contract, calendar month and span of days over which what is billed does not change. The day of
-- an event belongs to the terms that follow it. An open contract runs to the end of the newest reading's month.
--
-- kind: keyed
-- by: pdl
-- days: jour_debut, jour_fin
-- key: pdl, jour_debut
with dated as (
    select
        pdl, debut, source, _document_id,
        coalesce(paris_day(debut), least(first_month, date_trunc('month', paris_day(fin) - 1)::date)) as since,
        coalesce(paris_day(fin), last_day(greatest(last_month, since)) + 1) as until,
        struct_pack(
            ref_situation_contractuelle, puissance_souscrite_kva, puissances_par_classe, formule_tarifaire_acheminement,
            id_calendrier_distributeur, id_calendrier_fournisseur, num_compteur, autoconsommation_collective,
            -- C12 has no reference, so its contracts are told apart by their holder.
            titulaire := if(source = 'flux_C12', titulaire, null)
        ) as terms,
        motif_entree is not null as enters
    from contrats
    cross join int_months
    where since < until
),

-- A point that passes from C15 to C12, or back, may be in both for a time.
spans as (
    select * replace (least(until, lead(since) over (partition by pdl order by since, debut, source)) as until)
    from dated
),

marked as (
    select *, enters or (terms, since) is distinct from lag((terms, until)) over (partition by pdl order by since)
        as starts
    from spans
    where since < until
),

merged as (
    select pdl, terms, min(since) as since, max(until) as until, arg_min(_document_id, since) as opened_by
    from (select *, count_if(starts) over (partition by pdl order by since) as run from marked)
    group by pdl, terms, run
)

select
    pdl, month::date as mois, greatest(since, mois) as jour_debut, least(until, last_day(mois) + 1) as jour_fin,
    unnest(terms), opened_by as _document_id
from (select *, unnest(range(date_trunc('month', since), until::timestamp, interval 1 month)) as month from merged)
