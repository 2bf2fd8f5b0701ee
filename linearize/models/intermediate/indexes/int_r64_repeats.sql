-- The readings in force at the few instants for which R64 gives a dial twice. It has its corrected value, else
-- the last delivery's. A reading whose dials then come from several places `is_partial` in each of its rows.
--
-- kind: keyed
-- by: pdl, date_releve
-- days: jour
-- key: pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique, share
-- require: list_unique(dial_keys(dials)) = len(dials)
with sent as not materialized (
    select
        pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique,
        etape_metier, motif_releve, unite_source, jour, unite, dials, has_twins, _document_id, entry
    from int_r64_readings
    where is_placed
),

repeated as (
    select pdl, date_releve
    from sent
    group by pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique
    having count(*) > 1 or bool_or(has_twins)
),

winners as (
    select * exclude (dials, has_twins, entry)
    from (select *, unnest(dials) as dial from (select * from sent semi join repeated using (pdl, date_releve)))
    join (select _document_id, last_rank from documents) using (_document_id)
    qualify row_number() over (
        partition by pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique,
            dial.grille, dial.id_calendrier, dial.classe_temporelle, dial.cadran
        order by as_sent(dial) is null, (etape_metier in ('CORR', 'BEST')) is true desc, last_rank desc, entry desc,
            as_sent(dial) desc, dial.vraisemblance desc, unite_source, etape_metier, motif_releve
    ) = 1
)

select
    *, dial_set(dials) as dial_set, is_flagged(dials) as is_flagged, count(*) over reading > 1 as is_partial,
    row_number() over (reading order by _document_id, etape_metier, motif_releve, unite_source) as share
from (select * exclude (dial, last_rank), list(dial order by dial) as dials from winners group by all)
window reading as (partition by pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique)
