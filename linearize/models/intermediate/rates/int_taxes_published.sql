-- One row per rate of the CTA and the excise that flux comes with.
--
-- kind: step
with cta(debut, fin, taux, fiabilite, source) as (values
    (date '2013-05-01', date '2021-08-01', 27.04, 'B', 'as in electricore and OpenFisca'),
    (date '2021-08-01', date '2026-02-01', 21.93, 'A', 'CRE 2026-14'),
    (date '2026-02-01', null, 15.00, 'A', 'CRE 2026-14, order of 28 January 2026')
),

-- A rate, and a letter that says how sure it is, for each of excise_categories().
excise(debut, fin, rates, marks) as (values
    (date '2022-02-01', date '2024-02-01', [1.00, 0.50, 0.50], 'BBB'),
    (date '2024-02-01', date '2025-02-01', [21.00, 20.50, 20.50], 'BRR'),
    (date '2025-02-01', date '2025-08-01', [33.70, 26.23, 22.50], 'RRB'),
    (date '2025-08-01', date '2026-02-01', [29.98, 25.79, 25.79], 'BRR'),
    (date '2026-02-01', date '2026-08-01', [30.85, 26.58, 26.58], 'GBB'),
    (date '2026-08-01', date '2027-02-01', [30.62, 26.35, 26.35], 'BBB')
)

select 'cta' as taxe, null as categorie, debut, fin, taux, source, fiabilite from cta
union all
select
    'accise', excise_categories()[nth], debut, fin, rates[nth],
    case marks[nth] when 'G' then 'CRE 2026-06' when 'R' then 'as on customers'' bills' else 'tax advisers'' pages' end,
    marks[nth]
from excise
cross join range(1, 4) as categories(nth)
