-- Every dated value of R64, from its JSON and CSV forms.
--
-- kind: view
-- by: pdl, date_releve
with forms as (
    select * from stg_r64
    union all by name
    select * from stg_r64_csv
)

select
    pdl, date_releve, etape_metier, contexte_releve, type_releve, motif_releve, grandeur_metier, grandeur_physique,
    grille, id_calendrier, classe_temporelle, cadran, valeur_source, unite_source, vraisemblance, _document_id, entry
from forms
where pdl is not null and date_releve is not null
