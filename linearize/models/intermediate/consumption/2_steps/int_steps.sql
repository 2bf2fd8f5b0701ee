-- One row per interval between two bounds of a grid, and class, with what its dial counted. It covers the days from
-- `jour_debut` up to `jour_fin`. Two bounds that cannot be subtracted give one row, with no energy.
--
-- kind: series
-- by: grandeur, grille, pdl
-- days: jour_debut, jour_fin
-- cut: resumes
-- batch: 250000
-- column grandeur: What is counted, such as CONS EA. Other quantities are here only so that their falls are seen.
-- column margin_wh: How far rounding to whole kWh may have moved the energy.
-- column with_eve: It is the hours of a day before an event's reading, which are billed with the day before.
-- column makes_up: It ends on an index that Enedis has rectified, and so may make up for an earlier error.
-- column resumes: Nothing before this interval bears on it, or on those after it.
with refined as (
    select distinct bound, true as opens_refined from int_differences where is_refined
)

select
    pdl, grandeur, grille, id_calendrier, classe,
    debut, fin, jour_debut, jour_fin, ends_at_midnight, with_eve,
    index_debut_wh, index_fin_wh, energie_wh, margin_wh,
    case when energie_wh is null then as_quality('manquant') else coalesce(qualite, as_quality('réel')) end as qualite,
    exact_from, exact_until,
    is_fall is true as is_fall,
    ends_rectified as makes_up,
    source_debut, source_fin, nature_debut, nature_fin, document,
    opens_afresh and opens_refined is null and ends_at_midnight and jour_fin > jour_debut
        and energie_wh is not null and int_doubts.qualite is null as resumes
from int_intervals
left join int_differences using (bound)
left join int_doubts using (bound)
left join refined using (bound)
where jour_fin > jour_debut or energie_wh is not null and (fin > debut or energie_wh <> 0)
order by jour_fin -- so that a night reads the last days without the others
