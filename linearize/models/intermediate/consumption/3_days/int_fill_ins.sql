-- One row per energy or day of curve, grid and class: what does it add to the indexes? It gives the days that these
-- leave what they leave of it. A correction of Enedis's takes their place instead.
--
-- kind: series
-- by: pdl
-- days: first_day, last_day
-- batch: 500000
-- key: pdl, measure, classe
-- column energie_wh: What it adds; NULL if the indexes measure all its days.
-- column overrides: It is a correction, and replaces the indexes of its days.
-- column contradiction: What the daily indexes say against it, if it is no correction.
with sent as (
    select * from int_energies_read where grandeur_physique = 'EA' and motif is null
),

classes as (
    select
        sent.*, measured_wh,
        -- Without an opening index of its own, a reading starts from the one before.
        sent.index_fin_wh - coalesce(sent.index_debut_wh, before.index_fin_wh) as own_indexes_wh
    from sent
    left join int_energies_measured as measured
        on measured.measure = sent.measure and measured.classe is not distinct from sent.classe
    left join sent as before on before.pdl = sent.pdl and before.source = sent.source and before.fin = sent.debut
        and before.grille = sent.grille and before.classe = sent.classe and before.index_fin_wh is not null
    qualify row_number() over (partition by sent.measure, sent.classe order by before.debut, sent.energie_wh) = 1
),

billed as (
    select
        measure, source, is_billed, debut, fin, jour_debut, jour_fin,
        bool_or(is_rectified) as is_rectified, bool_or(has_forfait) as has_forfait,
        max(qualite) as qualite,
        bool_or(nature = 'régularisé') is true as makes_up,
        sum(energie_wh) as billed_wh,
        1000 * count_if(is_rounded) as margin_wh,
        sum(measured_wh) as matched_wh,
        max(abs(energie_wh - coalesce(measured_wh, 0))) as widest_gap_wh,
        bool_or(abs(energie_wh - own_indexes_wh) > 1000) as is_beyond_own_indexes
    from classes
    group by all
),

measured as (
    select
        measure, sum(measured_wh) as measured_wh, sum(margin_wh) as margin_wh,
        max(days) as days, min(debut) as debut, max(fin) as fin, min(jour_debut) as jour_debut,
        max(jour_fin) as jour_fin, bool_or(has_daily_index) as has_daily_index
    from int_energies_measured
    group by measure
),

compared as (
    select
        measure, source, qualite, makes_up, billed_wh, measured_wh, widest_gap_wh, has_daily_index,
        is_billed and billed.jour_fin > billed.jour_debut as is_billed,
        matched_wh = measured_wh as has_same_classes,
        greatest(billed.jour_fin - billed.jour_debut, 1) as days,
        greatest(billed.jour_fin - billed.jour_debut, 1) - coalesce(measured.days, 0) as free_days,
        least(billed.jour_debut - 1, measured.jour_debut) as first_day,
        greatest(billed.jour_fin, measured.jour_fin) as last_day,
        (measured.jour_debut < billed.jour_debut or measured.jour_fin > billed.jour_fin) is true as is_straddled,
        -- The two may differ by their rounding, and by what the hours between their ends can have used.
        billed.margin_wh + measured.margin_wh + 3 * abs(measured_wh)::double * (
            if(measured.jour_debut > billed.jour_debut, 0, abs(hours_between(billed.debut, measured.debut)))
            + if(measured.jour_fin < billed.jour_fin, 0, abs(hours_between(billed.fin, measured.fin)))
        ) / hours_between(billed.debut, billed.fin) as tolerance_wh,
        case source
            when 'flux_R17' then is_rectified or has_forfait
            when 'flux_R15' then coalesce(is_beyond_own_indexes and (is_rectified or not makes_up), is_rectified)
        end is true and billed.jour_fin > billed.jour_debut as is_correction
    from billed
    left join measured using (measure)
),

judged as (
    select
        *,
        (is_billed and not is_straddled
            and if(free_days = 0, abs(billed_wh - measured_wh), measured_wh - billed_wh) > tolerance_wh
        ) is true as disagrees,
        (is_correction and (free_days > 0 and measured_wh is not null or disagrees or widest_gap_wh > tolerance_wh)
            -- With no daily index to tell otherwise, R15 knows best.
            or source = 'flux_R15' and is_billed and free_days = 0 and not has_daily_index
                and (disagrees or is_straddled)
        ) is true as overrides,
        qualite = 'réel' and not makes_up and not overrides and disagrees as is_contradicted
    from compared
)

select
    measure, pdl, source_rank, grille, id_calendrier, classe, is_curve, is_rounded,
    debut, fin, jour_debut, jour_fin, with_eve, first_day, last_day,
    try_cast(case
        when overrides or judged.measured_wh is null then energie_wh
        when free_days <= 0 or with_eve then null
        -- An estimate, or what makes up for one, tells nothing of the days that are left: they take their share.
        when judged.qualite <> 'réel' or makes_up or is_contradicted then energy_so_far(energie_wh, free_days, days)
        when has_same_classes is not true
            then energy_so_far(energie_wh, greatest(billed_wh - judged.measured_wh, 0), nullif(billed_wh, 0))
        -- Rounding makes no negative.
        when energie_wh - classes.measured_wh between -1000 and 0 then 0
        else energie_wh - coalesce(classes.measured_wh, 0)
    end as decimal(18, 3)) as energie_wh,
    case
        when is_contradicted then as_quality('douteux')
        when is_straddled or makes_up and judged.measured_wh is not null and not overrides
            then greatest(judged.qualite, as_quality('proraté'))
        else judged.qualite
    end as qualite,
    index_debut_wh, index_fin_wh, nature, overrides, makes_up or is_correction or overrides as makes_up,
    case when is_contradicted and has_daily_index then format(
        '{} bills {:.3f} kWh from {} to {}, and the indexes give {:.3f} kWh',
        classes.source[6:], billed_wh::double / 1000, jour_debut, jour_fin, judged.measured_wh::double / 1000
    ) end as contradiction,
    document
from classes
join judged using (measure)
order by last_day
