-- The indexes of R15 that are in force.
--
-- kind: view
-- by: pdl
with dials as (
    select * exclude (dials), unnest(dials, recursive := true), generate_subscripts(dials, 1) as place
    from stg_r15_in_force
)

select
    pdl, 'flux_R15' as source, date_releve, id_releve, motif_releve, reading_nature(nature_index) as nature,
    direction(sens_mesure) as grandeur_metier, 'EA' as grandeur_physique, grille,
    if(grille = 'distributeur', id_calendrier_distributeur, coalesce(id_calendrier_fournisseur, id_structure_horosaisonniere)) as id_calendrier,
    classe_temporelle, rang as cadran, valeur as valeur_source, unite as unite_source,
    num_compteur, nb_chiffres, passage_a_zero, coefficient, _document_id
from dials
where classe_mesure = 1
qualify row_number() over (
    partition by pdl, date_releve, id_releve, grandeur_metier, grille, classe_temporelle, rang, num_compteur order by place desc
) = 1
