-- The indexes of R17 that are in force. A period's opening indexes repeat those
-- that closed the one before, and then appear once. Where they differ, as when
-- the meter is changed, both stay, as the readings before and after.
--
-- kind: keyed
-- by: pdl
-- key: pdl, date_releve, cote, motif_releve, num_compteur, grandeur_physique, grille, id_calendrier, classe_temporelle,
--   cadran
with indexes as (
    select
        pdl, if(role = 'nouveau', fin, debut) as date_releve, role, num_compteur,
        if(role = 'nouveau', motif_nouveau, motif_precedent) as motif_releve,
        -- A regularisation goes from an estimated index to a real one.
        reading_nature(coalesce(if(role = 'nouveau', nature_nouveau, nature_precedent), case
            when nature_mesure = 'REGULARISE' then if(role = 'nouveau', 'REEL', 'ESTIME') else nature_mesure
        end)) as nature,
        grandeur_physique, grille, if(grille = 'fournisseur', id_calendrier_fournisseur, null) as id_calendrier,
        classe_temporelle, cadran, valeur_source, unite_source, motif_rectif, _document_id
    from int_r17_values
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
    window dial as (
        partition by pdl, date_releve, num_compteur, grandeur_physique, grille, id_calendrier, classe_temporelle, cadran
    )
),

sides as (
    select *, bool_or(role = 'nouveau') over quantity
        and bool_or(role = 'precedent' and not repeated) over quantity as changed
    from compared
    window quantity as (partition by pdl, date_releve, grandeur_physique, grille)
)

select
    * exclude (role, repeated, changed), 'flux_R17' as source, 'CONS' as grandeur_metier,
    index_value(valeur_source, unite_source) as valeur, base_unit(unite_source) as unite,
    case when changed then if(role = 'nouveau', 'avant', 'apres') end as cote
from sides
where changed or role = 'nouveau' or not repeated
