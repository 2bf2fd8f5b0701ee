-- The quantities of R67 that are in force. The last word on a period and a time
-- class is the last delivery's newest; if that is a cancellation, nothing stays. A later
-- delivery that cuts the time in another way replaces the periods that it overlaps.
--
-- kind: keyed
-- by: pdl
with last_words as (
    select *
    from stg_r67
    join documents using (_document_id)
    where (sent or statut = 'annulé') and as_pdl(pdl) is not null and debut is not null and fin is not null
    qualify row_number() over (
        partition by pdl, debut, fin, grandeur_metier, grandeur_physique, grille, classe_temporelle
        order by
            last_rank desc, date_creation desc, list_position(['rectifié', 'annulé', 'initial'], statut),
            entry desc, valeur desc, code_calendrier, nature, unite_source
    ) = 1
)

select
    pdl, 'flux_R67' as source, midnight(debut) as debut, midnight(fin) as fin, grandeur_metier, grandeur_physique,
    grille, code_calendrier as id_calendrier, classe_temporelle, nature, valeur_source, unite_source, _document_id
from last_words
anti join (select distinct pdl, grandeur_metier, grandeur_physique, debut, fin, last_rank from last_words where sent)
    as later
    on later.pdl = last_words.pdl and later.last_rank > last_words.last_rank
    and later.grandeur_metier = last_words.grandeur_metier and later.grandeur_physique = last_words.grandeur_physique
    and later.debut < last_words.fin and later.fin > last_words.debut
    and (later.debut, later.fin) <> (last_words.debut, last_words.fin)
where statut is distinct from 'annulé'
-- A grid has one calendar for a period: the classes of another are replaced too.
qualify (code_calendrier <> first_value(code_calendrier) over (
    partition by pdl, last_words.debut, last_words.fin, grandeur_metier, grandeur_physique, grille
    order by last_rank desc, date_creation desc, code_calendrier desc
)) is not true
