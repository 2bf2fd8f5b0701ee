-- One row per meter, month and kind of data, with the days that have some: day n is bit n - 1 of `days`.
-- An `index` is a consumption reading at midnight, and `daily_days` are those that a daily flux gave.
--
-- kind: series
-- by: pdl
-- days: mois, dernier_jour
-- batch: 500000
-- key: pdl, mois, donnee
with indexes as (
    select pdl, jour, date_releve, source, contexte_releve, type_releve, grandeur_metier, grandeur_physique
    from int_index_readings
    union all by name
    select pdl, jour, date_releve, source, grandeur_metier, grandeur_physique
    from int_index_values
    where valeur is not null
),

days as (
    select
        pdl, 'index' as donnee, jour, date_releve as instant, source,
        is_at_midnight(date_releve, jour, source, contexte_releve, type_releve) as is_whole
    from indexes
    where grandeur_metier = 'CONS' and grandeur_physique = 'EA'
    union all
    select pdl, 'courbe', jour, midnight(jour), source, is_whole from int_half_hours where grandeur_metier = 'CONS'
    union all
    select pdl, 'énergie', paris_day(fin), fin, source, true from energies
)

select
    pdl, date_trunc('month', jour)::date as mois, last_day(jour) as dernier_jour, donnee,
    bit_or(if(is_whole, 1::uinteger << (day(jour) - 1)::uinteger, 0::uinteger)) as days,
    bit_or(if(source in ('flux_C15', 'flux_R15'), 0::uinteger, 1::uinteger << (day(jour) - 1)::uinteger)) as daily_days,
    bool_or(source in ('flux_R15', 'flux_R17', 'flux_R67')) as is_billed, max(instant) as newest,
    min(jour) filter (source <> 'flux_C15') as first_day, max(jour) filter (source <> 'flux_C15') as last_day
from days
group by all
