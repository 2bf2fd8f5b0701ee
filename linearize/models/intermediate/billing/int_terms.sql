-- One row per contract and span of days over which what is billed does not change. The day of an event belongs to
-- the terms that follow it.
--
-- kind: keyed
-- by: pdl
-- days: since, until
-- key: pdl, since
-- column since: Its first day; 1 January 2000 if that is not known, or not believed.
-- column until: The day after its last; the last day of 9999 while it runs.
-- column enters: It opens the supply.
with dated as (
    select
        pdl, debut, source, _document_id,
        greatest(paris_day(debut), earliest_day()) as since,
        if(paris_day(fin) <= believed_until, paris_day(fin), never()) as until,
        struct_pack(
            ref_situation_contractuelle, contrat, puissance_souscrite_kva, puissances_par_classe,
            formule_tarifaire_acheminement, id_calendrier_distributeur, id_calendrier_fournisseur, num_compteur,
            autoconsommation_collective := autoconsommation_collective is true
                or formule_tarifaire_acheminement like '%ACC' is true,
            autoproducteur := autoproducteur is true,
            has_no_meter := type_compteur = 'PSC' is true
        ) as terms,
        motif_entree is not null as enters,
        autoproducteur is not null as tells_production, type_compteur is not null as tells_meter
    from contrats
    cross join int_horizon
    where since < until and since < believed_until
),

-- A point that passes from C15 to C12, or back, may be in both for a time.
spans as (
    select
        pdl, _document_id, terms, enters, tells_production, tells_meter, since,
        least(until, lead(since) over (partition by pdl order by since, debut, source)) as until
    from dated
),

marked as (
    select *, enters or (terms, since) is distinct from lag((terms, until)) over (partition by pdl order by since)
        as starts
    from spans
    where since < until
),

runs as (
    select *, count_if(starts) over (partition by pdl order by since) as run from marked
)

select
    pdl, min(since) as since, max(until) as until, unnest(terms),
    bool_or(enters) as enters, bool_or(tells_production) as tells_production, bool_or(tells_meter) as tells_meter,
    arg_min(_document_id, since) as _document_id
from runs
group by pdl, terms, run
