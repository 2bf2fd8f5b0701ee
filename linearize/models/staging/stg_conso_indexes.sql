-- The difference between each two consecutive bounds of a meter. The step from
-- the reading before a change to the one after it is not consumption.
--
-- kind: view
-- by: pdl
with pairs as (
    select *, lag({
        'instant': date_releve, 'quarter': quarter, 'lecture': lecture, 'source': source, 'cote': cote, 'motif': motif_releve,
        'state': state, 'flagged_grids': flagged_grids, 'coarse': coarse, 'estimated': estimated
    }) over (partition by pdl order by date_releve, side, lecture) as previous
    from stg_conso_bounds
),

steps as (
    select * replace (coalesce(coefficient, 1) as coefficient), common_grid(previous.state, state) as grid
    from pairs
    where previous.instant < date_releve
        and not (previous.cote = 'avant' and cote = 'apres' and previous.source = source and previous.motif is not distinct from motif_releve) is true
),

measured as (
    select
        *,
        advance(
            on_grid(state, grid).total::decimal(38, 3) - on_grid(previous.state, grid).total,
            case grid when 1 then turn_distributeur when 2 then turn_fournisseur end, coefficient
        ) as energie_wh,
        -- An index in whole kWh may be up to 1 kWh short on each dial.
        if(coarse or previous.coarse, 1000 * dials * coefficient, 0) as margin_wh,
        coarse <> previous.coarse as mixed_units
    from steps
)

select
    pdl, previous.instant as debut, date_releve as fin, previous.quarter as quarter_debut, quarter as quarter_fin,
    energie_wh, margin_wh, mixed_units, coefficient, grid,
    case
        when energie_wh is null then 'manquant'
        when (flagged_grids | previous.flagged_grids) & (1 << grid) > 0 or energie_wh < if(mixed_units, -margin_wh, 0) then 'douteux'
        when estimated or previous.estimated then 'estimé'
        else 'réel'
    end as qualite,
    previous.source as source_debut, source as source_fin, previous.lecture as lecture_debut, lecture as lecture_fin, _document_id
from measured
