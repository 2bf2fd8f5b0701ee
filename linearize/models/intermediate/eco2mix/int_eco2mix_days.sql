-- One row per day of éCO2mix, with the reply that it is taken from: the fullest, then the most mature, then the latest.
--
-- kind: keyed
-- by: date
-- key: date
-- column maturity: 1 for real-time figures, 2 for consolidated ones and 3 for definitive ones.
-- column whole_regions: The regions that have every half hour. ODRÉ gives 48 at most, even when the clock goes back.
with regions as (
    select
        _document_id, date,
        count(distinct date_heure) filter (list_count(measures) > 0 and epoch(date_heure) % 1800 = 0) as half_hours,
        min(case when nature ilike '%finitive%' then 3 when nature ilike '%consolid%' then 2 else 1 end) as maturity
    from stg_eco2mix
    where code_insee_region is not null and date_heure is not null
    group by _document_id, date, code_insee_region
),

replies as (
    select
        _document_id, date, count(*) as regions, min(maturity) as maturity,
        -- A missing hour is not worth less mature figures.
        least(sum(half_hours), 46 * count(*)) as fullness,
        count_if(half_hours >= least(48, (epoch(midnight(date + 1)) - epoch(midnight(date))) / 1800)) as whole_regions
    from regions
    group by _document_id, date
)

select date, maturity, regions, whole_regions::bigint as whole_regions, _document_id
from replies
join documents using (_document_id)
qualify row_number() over (partition by date order by fullness desc, maturity desc, last_rank desc) = 1
