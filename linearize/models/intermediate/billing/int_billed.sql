-- One row per period, with the meter's energy, the grid that is billed, and why it is not ready.
--
-- kind: keyed
-- by: pdl, mois
-- days: jour_debut, jour_fin
-- key: pdl, mois, jour_debut
-- column doubts: The motifs, in a list that is empty if it is ready.
with meters as (
    select
        pdl, jour_debut,
        sum(reference_wh)::decimal(18, 3) as energie_wh,
        case
            when not bool_or(is_shared) then sum(reference_wh)
            when count(reference_supplied_wh) = count(reference_wh) then sum(reference_supplied_wh)
        end::decimal(18, 3) as energie_fournie_wh,
        range_quality(max(reference_quality), sum(reference_days), jour_fin - jour_debut) as qualite
    from int_period_classes
    group by pdl, jour_debut, jour_fin
),

best_grids as (
    select
        pdl, jour_debut,
        arg_min(grille, (greatest(qualite, as_quality('proraté')), grille)) as best_grid,
        bool_or(grille <> 'totalisateur' and qualite < as_quality('incomplet')) as has_whole_classes
    from int_period_grids
    group by pdl, jour_debut
),

periods as (
    select
        int_periods.*, meters.energie_wh, meters.energie_fournie_wh, has_whole_classes,
        coalesce(meters.qualite, as_quality('manquant')) as meter_quality,
        if(id_calendrier_fournisseur is not null, as_grid('fournisseur'), best_grid) as grille_facturee
    from int_periods
    left join meters using (pdl, jour_debut)
    left join best_grids using (pdl, jour_debut)
),

-- A grid that is itself in doubt says nothing against the billed one.
disagreements as (
    select distinct pdl, jour_debut, true as grids_disagree
    from int_period_grids as one
    join int_period_grids as other using (pdl, jour_debut)
    join periods using (pdl, jour_debut)
    where one.grille = grille_facturee and other.grille <> 'totalisateur'
        and is_sound(one.qualite) and other.qualite <= one.qualite
        and abs(one.energie_wh - other.energie_wh) > 1000 * (one.classes + other.classes)
),

judged as (
    select
        periods.*,
        coalesce(billed.qualite, as_quality('manquant')) as grid_quality,
        -- The days that only the billed grid lacks are a matter of grids, not of readings.
        grid_quality >= as_quality('incomplet') and has_whole_classes as lacks_grid,
        if(lacks_grid, meter_quality, greatest(meter_quality, least(grid_quality, as_quality('incomplet')))) as worst,
        list_filter([
            case when not is_sound(worst) then worst::varchar end,
            case when puissance_souscrite_kva is null or formule_tarifaire_acheminement is null then 'terms' end,
            case when lacks_grid or grids_disagree then 'grid' end,
            case when billed.energie_wh is not null and billed.energie_fournie_wh is null or supplies_more_than_used
                then 'self-consumption' end
        ], lambda motif: motif is not null) as doubts
    from periods
    left join int_period_grids as billed
        on billed.pdl = periods.pdl and billed.jour_debut = periods.jour_debut and billed.grille = grille_facturee
    left join disagreements on disagreements.pdl = periods.pdl and disagreements.jour_debut = periods.jour_debut
)

select
    pdl, ref_situation_contractuelle, contrat, mois, jour_debut, jour_fin,
    (jour_fin - jour_debut)::integer as nb_jours,
    puissance_souscrite_kva, puissances_par_classe, formule_tarifaire_acheminement,
    id_calendrier_distributeur, id_calendrier_fournisseur, num_compteur,
    energie_wh, energie_fournie_wh, worst as qualite, grille_facturee, doubts, joined(doubts, ', ') as motif,
    _document_id
from judged
