-- The values in force at each instant where R64 gave a meter's value more than
-- once: a corrected value, else the last delivery's. Settling these few here
-- spares every query a sort of the whole history.
--
-- kind: keyed
-- by: pdl, date_releve
with repeated as (
    select pdl, date_releve
    from stg_r64_values
    group by pdl, date_releve, hash(contexte_releve, type_releve, grandeur_metier, grandeur_physique, grille, id_calendrier, classe_temporelle, cadran)
    having count(*) > 1
)

select stg_r64_values.*
from stg_r64_values
semi join repeated using (pdl, date_releve)
join documents using (_document_id)
qualify row_number() over (
    partition by pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique, grille, id_calendrier, classe_temporelle, cadran
    order by
        valeur_source is null, (etape_metier in ('CORR', 'BEST')) is true desc, last_rank desc, entry desc,
        valeur_source desc, vraisemblance desc, unite_source, etape_metier, motif_releve
) = 1
