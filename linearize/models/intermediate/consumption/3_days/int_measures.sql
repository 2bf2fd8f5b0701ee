-- One row per measure and class. A measure is an energy on one grid between two instants: a step, or a fill-in.
--
-- kind: view
-- by: pdl
-- column precedence: 0 for a correction, 1 for indexes, and more for the other fill-ins, by the rank of their flux.
select
    hash(pdl, grille, jour_debut, debut, fin, with_eve) as measure,
    pdl, grille, id_calendrier, classe, debut, fin, jour_debut, jour_fin, with_eve, ends_at_midnight,
    1 as precedence, false as is_curve, false as is_rounded,
    try_cast(energie_wh as decimal(18, 3)) as energie_wh, margin_wh, qualite, exact_from, exact_until, makes_up,
    index_debut_wh, index_fin_wh, source_debut, source_fin, nature_debut, nature_fin, document
from int_steps
where grandeur = 'CONS EA'
union all
select
    measure,
    pdl, grille, id_calendrier, classe, debut, fin, jour_debut, jour_fin, with_eve, true,
    if(overrides, 0, 1 + source_rank), is_curve, is_rounded,
    energie_wh, if(is_rounded, 1000, 0), qualite, null, null, makes_up,
    index_debut_wh::bigint, index_fin_wh::bigint, source_rank, source_rank, nature, nature, document
from int_fill_ins
where energie_wh is not null
