-- One row per reading of a quantity that adds up, from any flux but R17, with what is needed to rank it.
--
-- kind: step
with scattered as (
    select * from int_index_values
    union all by name
    select * exclude (dials), unnest(dials, recursive := true) from int_index_readings where is_partial
),

-- One class on several dials is added up.
classes as (
    select
        pdl, grandeur_metier, grandeur_physique, source, date_releve, jour, cote, contexte_releve, type_releve,
        motif_releve, id_releve, grille, id_calendrier, classe_temporelle,
        if(classe_temporelle is null, cadran, null) as cadran,
        if(count(valeur) = count(*), sum(valeur), null) as valeur, max(vraisemblance) as vraisemblance,
        max(unite_source) as unite_source, max(meter) as meter, max(nullif(coefficient, 0)) as coefficient,
        bool_or(coalesce(nature, 'estimé') not in ('réel', 'corrigé', 'régularisé')) as is_estimated,
        max(if(passage_a_zero and nb_chiffres <= 11, in_base_unit(10::bigint ** nb_chiffres, unite_source), null))
            as rollover_wh,
        max(_document_id) as _document_id
    from scattered
    group by all
),

gathered as (
    select
        pdl, grandeur_metier, grandeur_physique, source, date_releve, jour, cote, contexte_releve, type_releve,
        motif_releve, id_releve, max(unite_source) as unite_source, max(meter) as meter,
        max(coefficient) as coefficient,
        max(rollover_wh) as rollover_wh, bool_or(is_estimated) as is_estimated,
        coalesce(max(vraisemblance) > 0, false) as is_flagged, max(_document_id) as _document_id,
        list_sort(list(dial(
            grille, id_calendrier, classe_temporelle, cadran, try_cast(valeur as decimal(18, 3)), 1, vraisemblance,
            false
        ))) as dials
    from classes
    group by all
),

readings as (
    select * exclude (is_partial, unite, nature, etape_metier), false as is_estimated
    from int_index_readings
    where not is_partial
    union all by name
    select *, dial_set(dials) as dial_set from gathered
)

select
    * exclude (unite_source, contexte_releve, type_releve, id_releve),
    hash(contexte_releve, type_releve, motif_releve, id_releve, cote) as tie_break,
    unit_factor(unite_source) > 1 as in_kwh,
    coalesce(type_releve <> 'AQ', false) as is_occasional,
    hours_between(midnight(jour), date_releve) as hours,
    is_at_midnight(date_releve, jour, source, contexte_releve, type_releve) as at_midnight,
    list_min([if(d.valeur is null, null, d.grille) for d in dials]) as best_grid,
    list_position(['flux_R64', 'flux_R151', 'flux_R171', 'flux_C15', 'flux_R15', 'flux_HDM'], source) as source_rank
from readings
-- AS is taken in the middle of a reprogramming, with the unused dials.
where jour is not null and type_releve is distinct from 'AS' and best_grid is not null
