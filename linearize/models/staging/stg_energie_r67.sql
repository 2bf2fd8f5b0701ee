-- The quantities of R67 that are in force. The last word on a period and a time
-- class is the last delivery's newest; if that is a cancellation, nothing stays.
--
-- kind: view
-- by: pdl
with last_words as (
    select *
    from stg_r67
    join documents using (_document_id)
    where (sent or statut = 'annulé') and pdl is not null and debut is not null and fin is not null
    qualify row_number() over (
        partition by pdl, debut, fin, grandeur_metier, grandeur_physique, grille, classe_temporelle
        order by
            last_rank desc, date_creation desc, list_position(['rectifié', 'annulé', 'initial'], statut),
            entry desc, valeur desc, code_calendrier, nature, unite_source
    ) = 1
)

select
    pdl, 'flux_R67' as source, midnight(debut) as debut, midnight(fin) as fin, grandeur_metier, grandeur_physique,
    grille, code_calendrier as id_calendrier, classe_temporelle, nature, valeur, unite, valeur_source, unite_source, _document_id
from last_words
where statut is distinct from 'annulé'
-- A grid has one calendar for a period: the classes of another are replaced too.
qualify (code_calendrier <> first_value(code_calendrier) over (
    partition by pdl, last_words.debut, last_words.fin, grandeur_metier, grandeur_physique, grille
    order by last_rank desc, date_creation desc, code_calendrier desc
)) is not true
