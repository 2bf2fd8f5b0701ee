-- One row per daily peak of an R66, in JSON or CSV. Any other quantity is a
-- fault: a curve that has lost columns has the header of an R66.
--
-- kind: document
-- days: jour
with raw as not materialized (select * from raw_r66),

typed as (
    select
        *, as_instant(d) as horodate, as_decimal(number) as valeur_source,
        case when grandeur_physique like 'PMA%' then grandeur_physique end as peak
    from r6x_points(raw)
)

select
    _document_id, pdl, paris_day(horodate) as jour, horodate, grandeur_metier, peak as grandeur_physique,
    v is not null as sent, in_base_unit(valeur_source, unite_source) as valeur, valeur_source, unite_source,
    place || faults(
        needed('Identifiant PRM', prm, pdl), needed('Horodate', d, horodate),
        needed('Grandeur physique', grandeur_physique, peak),
        bad_measure('Valeur', v, 'Unité', unite_source, valeur_source, valeur)
    ) as _fault
from typed
