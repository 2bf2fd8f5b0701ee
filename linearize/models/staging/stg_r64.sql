-- One row per index value of an R64 in JSON.
--
-- kind: view
-- by: pdl, date_releve
select
    _document_id, entry, pdl,
    label[1] as etape_metier,
    label[2] as contexte_releve,
    label[3] as type_releve,
    label[4] as motif_releve,
    label[5] as grandeur_metier,
    label[6] as grandeur_physique,
    label[7] as unite_source,
    label[8] as grille,
    label[9] as id_calendrier,
    label[10] as classe_temporelle,
    label[11] as cadran,
    date_releve, valeur_source, vraisemblance
from (select *, r64_labels(labels) as label from stg_r64_packed)
