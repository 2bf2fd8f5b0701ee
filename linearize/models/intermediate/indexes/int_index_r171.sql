-- The indexes of R171 that are in force: the last delivery wins.
--
-- kind: keyed
-- by: pdl, date_releve
-- days: jour
-- key: pdl, date_releve, grandeur_metier, grandeur_physique, grille, classe_temporelle
-- not null: grandeur_metier, grandeur_physique, grille
select
    pdl, 'flux_R171' as source, date_releve, index_day(date_releve, grandeur_physique) as jour, 'réel' as nature,
    grandeur_metier, grandeur_physique, grille, classe_temporelle, in_base_unit(valeur_source, unite_source) as valeur,
    base_unit(unite_source) as unite, valeur_source, unite_source, _document_id
from stg_r171
join documents using (_document_id)
where as_pdl(pdl) is not null and date_releve is not null
qualify row_number() over (
    partition by pdl, date_releve, grandeur_metier, grandeur_physique, grille, classe_temporelle
    order by last_rank desc, entry desc, place desc
) = 1
