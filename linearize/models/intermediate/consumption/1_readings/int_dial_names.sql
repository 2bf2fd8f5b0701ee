-- One row per dial of int_dial_sets that counts, with its class. A dial is known by its meter, grid, calendar and
-- rank, and the best flux that names it gives its class. A dial with no label beside labelled ones is idle.
--
-- kind: keyed
-- by: pdl
-- days: mois, dernier_jour
-- key: pdl, dial_set, place
with best_names as (
    select pdl, grille, id_calendrier, rang, arg_min(label, (rank, mois, label)) as name
    from int_dial_sets
    join int_sources using (source)
    where label <> 'INCONNU' and rang is not null
    group by all
),

-- Should two flux order a calendar's classes differently, their labels are right.
known_labels as (
    select distinct pdl, grille, id_calendrier, name as label, true as is_known_label from best_names
),

counting as (
    select *, count(*) filter (label = 'INCONNU') over grid as unknown_dials
    from int_dial_sets
    window grid as (partition by dial_set, grille)
    qualify label is not null or count(label) over grid = 0
)

select
    dials.pdl, mois, dernier_jour, dial_set, place, dials.grille, dials.id_calendrier, dials.rang,
    case
        when dials.grille = 'totalisateur' then null
        when dials.label is null then coalesce(name, cadran)
        when dials.label = 'INCONNU' then coalesce(name, if(unknown_dials > 1, 'INCONNU_' || dials.rang, 'INCONNU'))
        when is_known_label or dials.id_calendrier is null then dials.label
        else coalesce(name, dials.label)
    end as classe
from counting as dials
left join best_names on best_names.pdl = dials.pdl and best_names.grille = dials.grille
    and best_names.id_calendrier is not distinct from dials.id_calendrier and best_names.rang = dials.rang
left join known_labels on known_labels.pdl = dials.pdl and known_labels.grille = dials.grille
    and known_labels.id_calendrier = dials.id_calendrier and known_labels.label = dials.label
