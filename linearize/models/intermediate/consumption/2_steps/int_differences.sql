-- One row per interval and class: what did the dial count since the bound before? A fall stays negative.
--
-- kind: step
-- column is_fall: The index went down, and neither an estimate nor a rectified index explains it.
with subtracted as materialized (
    select
        closing.bound, closing.classe,
        opening.index_wh as index_debut_wh, closing.index_wh as index_fin_wh,
        closing.index_wh - opening.index_wh
            + if(closing.index_wh < opening.index_wh, coalesce(closing.rollover_wh, 0), 0) as counted_wh,
        if(closing.coefficient <> 1, try_cast(counted_wh * closing.coefficient as bigint), counted_wh) as energie_wh,
        (1000 * closing.dials * coalesce(closing.coefficient, 1))::integer as rounding_wh,
        opening.is_refined,
        opening.source_rank as source_debut, closing.source_rank as source_fin,
        opening.nature as nature_debut, closing.nature as nature_fin,
        closing.document
    from int_bound_indexes as closing
    join int_bound_indexes as opening
        on opening.bound = closing.bound - 1 and opening.classe is not distinct from closing.classe
),

-- A grid that was not read on both sides of a change of meter falls, and tells nothing.
new_meters as (
    select bound from int_intervals semi join (select * from subtracted where energie_wh < 0) using (bound)
    where may_change_meter
)

select
    bound, classe, index_debut_wh, index_fin_wh, energie_wh,
    energie_wh < 0 and not (ends_rectified or is_estimate(nature_debut) or is_estimate(nature_fin)) as is_fall,
    if(in_kwh, rounding_wh, 0) as margin_wh,
    is_refined, source_debut, source_fin, nature_debut, nature_fin, document
from subtracted
join (select * from int_intervals anti join new_meters using (bound) where is_comparable) using (bound)
