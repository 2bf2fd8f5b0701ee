-- One row per meter, direction and half hour that has a curve, from the best source and whatever the steps sent.
-- Rows never overlap, so they add up by `debut`, but only to the curve of the meters that have one: divide by
-- consommations_jour for the share of a portfolio's energy that it covers. A hole has no row.
--
-- kind: view
-- by: pdl
-- inherited key: pdl, grandeur_metier, debut
-- column debut: Start of the half hour.
-- column energie_wh: Active energy, in Wh. Twice that is the mean power in W.
-- column qualite: réel; proraté for half of a longer step; estimé; douteux; incomplet if the steps cover only part of
--   it.
-- column jour: Its Paris day. A filter on it is much quicker than one on `debut`.
select
    pdl, grandeur_metier, half.debut, half.energie_wh,
    ['réel', 'proraté', 'estimé', 'douteux', 'incomplet'][half.rank] as qualite, jour
from (select pdl, grandeur_metier, jour, unnest(halves) as half from int_half_hours)
