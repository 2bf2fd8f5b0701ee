-- One row per index value of an R64 in JSON.
--
-- kind: view
-- by: pdl, date_releve
select
    _document_id, entry, pdl,
    r64_label(labels, 1) as etape_metier,
    r64_label(labels, 2) as contexte_releve,
    r64_label(labels, 3) as type_releve,
    r64_label(labels, 4) as motif_releve,
    r64_label(labels, 5) as grandeur_metier,
    r64_label(labels, 6) as grandeur_physique,
    r64_label(labels, 7) as unite_source,
    r64_label(labels, 8) as grille,
    r64_label(labels, 9) as id_calendrier,
    r64_label(labels, 10) as classe_temporelle,
    r64_label(labels, 11) as cadran,
    date_releve, valeur_source, vraisemblance
from stg_r64_packed
