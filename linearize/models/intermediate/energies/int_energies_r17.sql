-- The quantities of R17 that are in force, which include any forfait, with the indexes of the same class.
-- A meter's installations are added up, except for the power reached, which is their greatest.
--
-- kind: step
select
    pdl, 'flux_R17' as source, debut, fin, 'CONS' as grandeur_metier, grandeur_physique, grille, classe_temporelle,
    max(id_calendrier_fournisseur) filter (grille = 'fournisseur') as id_calendrier,
    reading_nature(arg_max(nature_mesure, (nature_mesure = 'ESTIME', nature_mesure))) as nature,
    case when bool_and(valeur_source is not null) filter (role = 'energie')
        and min(unite_source) = max(unite_source) then
        try_cast(if(
            grandeur_physique = 'PA', max(valeur_source) filter (role = 'energie'),
            sum(valeur_source) filter (role = 'energie')
        ) as decimal(18, 3))
    end as valeur_source,
    sum(valeur_source) filter (role = 'precedent' and cadran is null) as opening,
    sum(valeur_source) filter (role = 'nouveau' and cadran is null) as closing,
    max(unite_source) as unite_source, max(num_sous_lot) as num_sous_lot, max(tarif_souscrit) as tarif_souscrit,
    max(motif_rectif) as motif_rectif, bool_or(statut = 'RECTIFICATIF') as is_rectified,
    bool_or(cadran = 'forfait' and valeur_source <> 0) as has_forfait, max(_document_id) as _document_id
from int_r17_values
group by pdl, debut, fin, grandeur_physique, grille, classe_temporelle
having bool_or(role = 'energie')
