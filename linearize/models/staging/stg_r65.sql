-- One row per daily energy of an R65, in JSON or CSV.
--
-- kind: document
with raw as not materialized (select * from raw_r65),

typed as (
    select
        *, as_day(d) as jour, as_decimal(number) as valeur_source,
        case when coalesce(upper(pas), 'P1D') = 'P1D' then 1 end as days
    from r6x_points(raw)
)

select
    _document_id, entry, point, pdl, midnight(jour) as debut, midnight(jour + days) as fin,
    grandeur_metier, grandeur_physique, etape_metier, v is not null as sent,
    in_base_unit(valeur_source, unite_source) as valeur, valeur_source, unite_source,
    place || faults(
        needed('Identifiant PRM', prm, pdl), needed('Date', d, jour), bad('Pas', pas, days),
        bad_measure('Valeur', v, 'Unité', unite_source, valeur_source, valeur)
    ) as _fault
from typed
