-- The indexes of R15 that are in force.
--
-- kind: keyed
-- by: pdl, fin
-- days: jour
-- key: pdl, fin, id_releve, grandeur_metier, grille, classe_temporelle, cadran, num_compteur
-- not null: grandeur_metier, grandeur_physique, grille
with dials as (
    select * exclude (dials), unnest(dials, recursive := true), generate_subscripts(dials, 1) as place
    from int_r15_readings
)

select
    pdl, 'flux_R15' as source, fin, fin as date_releve, reading_day(fin, cote_deduit is not null) as jour,
    id_releve, motif_releve, motif_rectif, is_rectified, cote_deduit,
    reading_nature(nature_index) as nature, direction(sens_mesure) as grandeur_metier, 'EA' as grandeur_physique,
    grille,
    if(grille = 'distributeur', id_calendrier_distributeur, id_calendrier_fournisseur) as id_calendrier,
    classe_temporelle, rang as cadran, in_base_unit(valeur, unite) as valeur, base_unit(unite) as unite,
    valeur as valeur_source, unite as unite_source, num_compteur, num_compteur as meter,
    nb_chiffres, passage_a_zero, coefficient, _document_id
from dials
where classe_mesure = 1
qualify row_number() over (
    partition by pdl, fin, id_releve, grandeur_metier, grille, classe_temporelle, rang, num_compteur order by place desc
) = 1
