-- The values in force at each instant where R64 gave a meter's value more than
-- once: a corrected value, else the last delivery's. Settling these few here
-- spares every query a sort of the whole history.
--
-- kind: keyed
-- by: pdl, date_releve
with layouts as (
    select any_value(calendriers) as calendriers, any_value(cadrans) as cadrans
    from stg_r64_packed
    group by stg_r64_packed.calendriers, stg_r64_packed.cadrans
),

twin_dials as (
    select *
    from layouts
    where list_unique(list_zip(packed_items(replace(calendriers, chr(31) || '1' || chr(30), chr(31) || chr(30))), packed_items(cadrans))) < len(packed_items(cadrans))
),

-- Only these instants can hold a repeat, so only they are unpacked.
crowded as (
    select pdl, date_releve
    from (select pdl, date_releve from stg_r64_packed union all select pdl, date_releve from stg_r64_csv)
    group by all
    having count(*) > 1
    union
    select pdl, date_releve from stg_r64_packed semi join twin_dials using (calendriers, cadrans)
),

packed as (select * from stg_r64_packed semi join crowded using (pdl, date_releve)),

sent as not materialized (
    select
        pdl, date_releve, etape_metier, contexte_releve, type_releve, motif_releve, grandeur_metier, grandeur_physique,
        grille, id_calendrier, classe_temporelle, cadran, valeur_source, unite_source, vraisemblance, _document_id, entry
    from (select * from r64_unpacked('packed') union all by name select * from stg_r64_csv)
),

repeated as (
    select pdl, date_releve
    from sent
    group by pdl, date_releve, hash(contexte_releve, type_releve, grandeur_metier, grandeur_physique, grille, id_calendrier, classe_temporelle, cadran)
    having count(*) > 1
)

select sent.*
from sent
semi join repeated using (pdl, date_releve)
join documents using (_document_id)
qualify row_number() over (
    partition by pdl, date_releve, contexte_releve, type_releve, grandeur_metier, grandeur_physique, grille, id_calendrier, classe_temporelle, cadran
    order by
        valeur_source is null, (etape_metier in ('CORR', 'BEST')) is true desc, last_rank desc, entry desc,
        valeur_source desc, vraisemblance desc, unite_source, etape_metier, motif_releve
) = 1
