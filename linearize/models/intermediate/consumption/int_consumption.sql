-- One row per interval of a meter's consumption: from its indexes, else its energies, else whole days of its curve.
-- The numbered models of this folder are the steps that lead here. A meter's rows never share a day that they cover.
--
-- kind: series
-- by: pdl
-- days: jour_facture, jour_borne
-- cut: resumes
-- key: pdl, debut
-- require: fin > debut
with filled_days as (
    select pdl, jour_debut + unnest(range(greatest(jour_borne - jour_debut, 1)))::integer as jour, overrides
    from int_9_fill_ins
),

curve_days as (
    select
        pdl, midnight(jour) as debut, midnight(jour + 1) as fin, jour as jour_debut, jour + 1 as jour_borne, energie_wh,
        'totalisateur' as grille, qualities()[if(worst = 2, 1, worst)] as qualite,
        [class_energy('totalisateur', null, energie_wh, null, null)] as classes, 0::double as margin_wh,
        source as source_debut, source as source_fin, _document_id
    from int_half_hours
    anti join (select pdl, jour from int_7_measured_days where jour = jour_facture) using (pdl, jour)
    anti join filled_days using (pdl, jour)
    where grandeur_metier = 'CONS' and is_whole
),

others as (
    select * from int_9_fill_ins
    union all by name
    select * from curve_days
),

-- An interval of indexes goes if it has no energy and something else has, or if R15's energy overrides it.
indexes as not materialized (
    select * exclude (grandeur_metier, grandeur_physique, resumes)
    from int_index_intervals
    where grandeur_metier = 'CONS' and grandeur_physique = 'EA'
),

displaced as (
    select indexes.pdl, indexes.debut
    from indexes
    join others on others.pdl = indexes.pdl and (indexes.energie_wh is null or others.overrides)
        and indexes.jour_facture < greatest(others.jour_borne, others.jour_debut + 1)
        and greatest(indexes.jour_borne, if(indexes.energie_wh is null, indexes.jour_debut, jour_facture) + 1)
            > others.jour_debut
        and (indexes.energie_wh is null or indexes.fin > others.debut)
),

kept as not materialized (
    select * from indexes anti join displaced using (pdl, debut)
),

-- What follows an interval of indexes starts no earlier than its closing reading.
intervals as (
    select * from kept
    union all by name
    select
        * exclude (overrides) replace (greatest(debut, closed_at) as debut), jour_debut as jour_facture,
        hours_between(midnight(jour_borne), fin) <= 3 as ends_at_midnight
    from others
    left join (
        select pdl, jour_borne as jour_debut, max(fin) as closed_at from kept semi join others using (pdl) group by all
    )
        using (pdl, jour_debut)
    where fin > greatest(debut, closed_at)
),

-- A regularisation makes up for earlier periods, so no power bounds it. Nor is a reading's hour sure within its day.
excesses as (
    select intervals.pdl, debut, max(puissance_souscrite_kva) as exceeded_kva
    from intervals
    join int_periods as terms on terms.pdl = intervals.pdl
        and terms.jour_debut < greatest(jour_borne, intervals.jour_debut + 1) and terms.jour_fin >= intervals.jour_debut
    where energie_wh > 24_000 and makes_up is not true and puissance_souscrite_kva > 0
    group by all
    having max(energie_wh::double - margin_wh) > 1000 * exceeded_kva * max(greatest(hours_between(debut, fin), 23))
),

contradictions as (
    select pdl, measured_fin as fin, arg_min({
        'detail': format('{} bills {:.3f} kWh from {} to {}, and the indexes give {:.3f} kWh', source[6:],
            energie_wh::double / 1000, jour_debut, jour_borne, measured_wh::double / 1000),
        'document': _document_id
    }, (source, debut)) as contradiction
    from int_8_energies
    where disagrees and is_daily
    group by all
),

-- A day inside the period of an energy cannot be worked out without the period's other days.
inner_days as (
    select distinct pdl, first + unnest(range(1, last - first))::integer as jour_debut, true as is_inner
    from (
        select pdl, least(jour_debut, measured_from) as first, greatest(jour_borne, measured_to) as last
        from int_8_energies
    )
)

select
    * exclude (closed_at, makes_up, is_inner) replace (if(exceeded_kva is null, qualite, 'douteux') as qualite),
    is_inner is null and jour_borne > jour_debut as resumes
from intervals
left join excesses using (pdl, debut)
left join contradictions using (pdl, fin)
left join inner_days using (pdl, jour_debut)
order by jour_debut -- so that a month is read without the others
