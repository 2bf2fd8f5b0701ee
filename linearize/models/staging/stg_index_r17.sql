-- The indexes of R17 that are in force. A period's opening indexes repeat those
-- that closed the one before, and then appear once. Where they differ, as when
-- the meter is changed, both stay, as the readings before and after.
--
-- kind: view
-- by: pdl
with indexes as (
    select
        pdl, if(role = 'nouveau', fin, debut) as date_releve, role, num_compteur,
        if(role = 'nouveau', motif_nouveau, motif_precedent) as motif_releve,
        reading_nature(coalesce(if(role = 'nouveau', nature_nouveau, nature_precedent), nature_mesure)) as nature,
        grandeur_physique, grille, if(grille = 'fournisseur', id_calendrier_fournisseur, null) as id_calendrier,
        classe_temporelle, cadran, valeur_source, unite_source, _document_id
    from stg_r17_in_force
    where role <> 'energie'
    qualify row_number() over (
        partition by pdl, date_releve, role, num_compteur, grandeur_physique, grille, classe_temporelle, cadran
        order by debut desc, fin desc, place desc, valeur_source desc, unite_source
    ) = 1
),

compared as (
    select
        *,
        count(*) over dial = 2 and min(role) over dial <> max(role) over dial
            and min(valeur_source) over dial is not distinct from max(valeur_source) over dial as repeated
    from indexes
    window dial as (partition by pdl, date_releve, num_compteur, grandeur_physique, grille, id_calendrier, classe_temporelle, cadran)
),

sides as (
    select *, bool_or(role = 'nouveau') over quantity and bool_or(role = 'precedent' and not repeated) over quantity as changed
    from compared
    window quantity as (partition by pdl, date_releve, grandeur_physique)
)

select
    * exclude (role, repeated, changed), 'flux_R17' as source, 'CONS' as grandeur_metier,
    case when changed then if(role = 'nouveau', 'avant', 'apres') end as cote
from sides
where changed or role = 'nouveau' or not repeated
