-- The readings of R64 that are in force. A dial sent twice has its corrected value, else the last delivery's.
-- A reading whose dials then come from several places `is_partial` in each of its rows.
--
-- kind: keyed
-- by: pdl, date_releve
-- days: jour
-- key: pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique, share
-- not null: grandeur_metier, grandeur_physique
-- warn: list_count([d.grille for d in dials]) = len(dials)
-- require: has_each_dial_once(dials)
with sent as not materialized (
    select
        pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique,
        etape_metier, motif_releve, unite_source, dials, _document_id, entry
    from int_r64_readings
    where as_pdl(pdl) is not null and date_releve is not null
),

-- Few instants have a dial twice, so only theirs are taken apart.
repeated as (
    select pdl, date_releve
    from sent
    group by pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique
    having count(*) > 1 or not bool_and(has_each_dial_once(dials))
),

winners as (
    select * exclude (dials, entry)
    from (select *, unnest(dials) as dial from (select * from sent semi join repeated using (pdl, date_releve)))
    join (select _document_id, last_rank from documents) using (_document_id)
    qualify row_number() over (
        partition by pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique,
            dial.grille, dial.id_calendrier, dial.classe_temporelle, dial.cadran
        order by dial.valeur_source is null, (etape_metier in ('CORR', 'BEST')) is true desc, last_rank desc, entry desc,
            dial.valeur_source desc, dial.vraisemblance desc, unite_source, etape_metier, motif_releve
    ) = 1
),

in_force as (
    select * exclude (entry), 1 as share, false as is_partial from sent anti join repeated using (pdl, date_releve)
    union all by name
    select *, row_number() over (reading order by _document_id, etape_metier, motif_releve, unite_source) as share,
        count(*) over reading > 1 as is_partial
    from (select * exclude (dial, last_rank), list(dial order by dial) as dials from winners group by all)
    window reading as (partition by pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique)
)

select
    *, index_day(date_releve, grandeur_physique) as jour, base_unit(unite_source) as unite, is_flagged(dials) as is_flagged
from in_force
