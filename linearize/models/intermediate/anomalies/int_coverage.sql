-- One row per meter, month and kind of data, with the days that have some: day n is bit n - 1 of `days`.
-- An `index` is a consumption reading at midnight, and `daily_days` are those that a daily flux gave.
--
-- kind: series
-- by: pdl
-- days: mois, dernier_jour
-- batch: 500000
-- key: pdl, mois, donnee
with days as (
    select pdl, 'index' as donnee, jour, date_releve as instant, source, at_midnight as is_whole
    from int_readings
    where grandeur = 'CONS EA' and motif is null
    union all
    select pdl, 'courbe', jour, midnight(jour), source, is_whole from int_half_hours where grandeur_metier = 'CONS'
    union all
    select pdl, 'énergie', paris_day(fin), fin, source, true
    from energies
    left join documents using (_document_id)
    where is_misdated_energy(paris_day(debut), paris_day(fin), published_at, landed_at) is not true
)

select
    pdl, month_of(jour) as mois, last_day(jour) as dernier_jour, donnee,
    bit_or(if(is_whole, day_bit(jour), 0)) as days,
    bit_or(if(is_daily, day_bit(jour), 0)) as daily_days,
    bool_or(is_billed) as is_billed, max(instant) as newest,
    -- An event's reading may be long before or after the others.
    min(jour) filter (is_daily or is_billed) as first_day, max(jour) filter (is_daily or is_billed) as last_day
from days
join int_sources using (source)
group by all
