-- One row per period, grid and class: a sum of its days, with the readings at its two ends.
--
-- kind: keyed
-- by: pdl, mois
-- days: jour_debut, jour_fin
-- batch: 1000000
-- key: pdl, mois, jour_debut, grille, classe
-- column reference_wh: What it gives of the meter's energy, with `reference_days` and `reference_quality`.
with days as (
    select
        days.*, periods.jour_debut, periods.jour_fin, id_calendrier_distributeur, id_calendrier_fournisseur,
        quality_within(qualite, exact_from, exact_until, jour_debut, jour_fin) as own_quality,
        quality_within(supplied_quality, supplied_from, supplied_until, jour_debut, jour_fin) as share_quality
    from int_days as days
    join int_periods as periods
        on periods.pdl = days.pdl and periods.mois = days.mois and periods.jour_debut = periode_debut
    where energie_wh is not null
),

classes as (
    select
        pdl, mois, jour_debut, jour_fin, grille, classe,
        coalesce(max(id_calendrier), max(case grille
            when 'distributeur' then id_calendrier_distributeur when 'fournisseur' then id_calendrier_fournisseur
        end)) as id_calendrier,
        sum(energie_wh)::decimal(18, 3) as energie_wh,
        count_if(counts_day) as days,
        max(greatest(own_quality, share_quality)) as worst,
        bool_or(is_shared) as is_shared,
        bool_and(supplied_wh is not null) as has_whole_share,
        sum(supplied_wh)::decimal(18, 3) as supplied_wh,
        sum(energie_wh) filter (is_reference)::decimal(18, 3) as reference_wh,
        sum(supplied_wh) filter (is_reference)::decimal(18, 3) as reference_supplied_wh,
        count_if(counts_day and is_reference)::integer as reference_days,
        max(greatest(own_quality, share_quality)) filter (is_reference) as reference_quality
    from days
    group by pdl, mois, jour_debut, jour_fin, grille, classe
),

ends as (
    select
        pdl, jour_debut, grille, classe,
        arg_min(
            {'index_wh': index_debut_wh, 'date_releve': debut, 'nature': nature_debut, 'source': source_debut}, debut
        ) filter (jour_facture = jour_debut) as opening,
        arg_max({'index_wh': index_fin_wh, 'date_releve': fin, 'nature': nature_fin, 'source': source_fin}, fin)
            filter (jour_facture + 1 = jour_fin) as closing
    from days
    where jour_facture = jour_debut or jour_facture + 1 = jour_fin
    group by pdl, jour_debut, grille, classe
)

select
    classes.pdl, mois, classes.jour_debut, jour_fin, classes.grille, id_calendrier, classes.classe, energie_wh,
    case
        when not bool_or(is_shared) over grid then energie_wh
        when bool_and(has_whole_share) over grid then supplied_wh
    end as energie_fournie_wh,
    class_quality(
        range_quality(max(worst) over grid, sum(days) over grid, jour_fin - classes.jour_debut), energie_wh
    ) as qualite,
    if(opening.index_wh is null, null, struct_update(opening, source := opened.source)) as opening,
    if(closing.index_wh is null, null, struct_update(closing, source := closed.source)) as closing,
    is_shared, reference_wh, if(has_whole_share, reference_supplied_wh, null) as reference_supplied_wh,
    reference_days, reference_quality
from classes
left join ends on ends.pdl = classes.pdl and ends.jour_debut = classes.jour_debut and ends.grille = classes.grille
    and ends.classe is not distinct from classes.classe
left join int_sources as opened on opened.rank = opening.source
left join int_sources as closed on closed.rank = closing.source
window grid as (partition by classes.pdl, classes.jour_debut, classes.grille)
