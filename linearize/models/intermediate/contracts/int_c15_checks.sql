-- One row per C15 contract, to warn when its events contradict each other:
-- an exit may be missing, or contrats had to choose between two sets of terms.
--
-- kind: keyed
-- by: pdl
-- key: pdl, ref_situation_contractuelle
-- warn: is_resilie = has_exit
-- warn: terms_at_one_instant <= 1
with instants as (
    select
        pdl, ref_situation_contractuelle,
        count(*) filter (where etat_contractuel = 'RESILIE') > 0 as is_resilie,
        bool_or(is_exit(event)) as has_exit,
        greatest(
            count(distinct formule_tarifaire_acheminement), count(distinct puissance_souscrite_kva),
            count(distinct niveau_ouverture_services), count(distinct segment_clientele)
        ) as terms
    from int_c15_events
    where ref_situation_contractuelle is not null and not is_cancelled
    group by pdl, ref_situation_contractuelle, date_evenement
)

select
    pdl, ref_situation_contractuelle, bool_or(is_resilie) as is_resilie, bool_or(has_exit) as has_exit,
    max(terms) as terms_at_one_instant
from instants
group by pdl, ref_situation_contractuelle
