-- One row per span over which a point is powered, cut or limited, from C15. None of these changes the
-- contract or its subscribed power.
--
-- kind: keyed
-- by: pdl
-- key: pdl, debut
-- column debut: First day of this state.
-- column fin: The day on which the next state starts; NULL if none has.
-- column etat_alimentation: ALIM (powered), COUP (cut), LIMI (limited) or NALI (not powered).
-- column puissance_limitation_kva: The power that a limited point is held to.
-- column motif: Why it is cut or limited, such as IMPA (unpaid), RESI (termination) or SECU (safety).
with days as (
    select
        pdl, coalesce(date_etat_alimentation, paris_day(date_evenement)) as debut, _document_id,
        struct_pack(etat_alimentation, puissance_limitation_kva, motif := motif_alimentation) as state
    from int_c15_events
    where etat_alimentation is not null
    qualify row_number() over (
        partition by pdl, debut order by date_evenement desc, published_at desc, _document_id desc, entry desc
    ) = 1
)

select pdl, debut, lead(debut) over (partition by pdl order by debut) as fin, state.*, _document_id
from (select * from days qualify state is distinct from lag(state) over (partition by pdl order by debut))
