-- One row per price of the network tariff that flux comes with, for points up to 36 kVA.
--
-- kind: step
with grids(debut, fin, source) as (values
    (date '2023-08-01', date '2024-11-01', 'TURPE 6, CRE 2023-137, as in electricore''s rules'),
    (date '2024-11-01', date '2025-02-01', 'TURPE 6, CRE 2024-122, as in electricore''s rules'),
    (date '2025-02-01', date '2025-08-01', 'TURPE 6, CRE 2025-08, as in electricore''s rules'),
    (date '2025-08-01', date '2026-08-01', 'TURPE 7, CRE 2025-78, from Enedis''s brochure'),
    (date '2026-08-01', date '2027-08-01', 'TURPE 7, CRE 2026-105, from a transcript of the brochure')
),

-- Each list has a price for each grid above: in euros a year, or in cents a kWh. NULL is one that is not known.
-- `marks` has a letter for each, which says how sure it is.
common(composante, prices, marks) as (values
    ('gestion', [15.48, 16.20, 16.92, 16.80, 17.12], 'CRRAB'),
    ('gestion_autoproducteur', [null, null, 26.64, 26.40, 26.95], '  UGC'),
    ('gestion_collective', [null, null, 21.60, 21.27, 21.75], '  AAC'),
    ('comptage', [19.92, 20.88, 22.44, 22.00, 22.67], 'CRRAB'),
    ('comptage_sans_compteur', [null, null, 1.80, 1.75, 1.80], '  UGB'),
    ('remise', [null, null, 7.78, 7.78, 7.85], '  GGU'),
    ('compteur_non_communicant', [null, null, null, 6 * 6.48, null], '   A '),
    ('absence_de_releve', [null, null, null, 6 * 4.14, null], '   A ')
),

own(formule, composante, classe, prices, marks) as (values
    ('CU4', 'puissance', null, [9.00, 9.36, 10.08, 10.11, 10.42], 'CCRAB'),
    ('CU4', 'energie', 'HPH', [6.67, 6.96, 7.50, 7.49, 7.72], 'CCCAB'),
    ('CU4', 'energie', 'HCH', [4.56, 4.76, 5.13, 3.97, 4.09], 'CCCAB'),
    ('CU4', 'energie', 'HPB', [1.43, 1.48, 1.60, 1.66, 1.71], 'CCCAB'),
    ('CU4', 'energie', 'HCB', [0.88, 0.92, 1.00, 1.16, 1.20], 'CCCAB'),
    ('MU4', 'puissance', null, [10.56, 11.04, 11.88, 12.12, 12.49], 'CRRAB'),
    ('MU4', 'energie', 'HPH', [6.12, 6.39, 6.89, 7.00, 7.21], 'CARAB'),
    ('MU4', 'energie', 'HCH', [4.24, 4.43, 4.77, 3.73, 3.84], 'CARAB'),
    ('MU4', 'energie', 'HPB', [1.39, 1.46, 1.57, 1.61, 1.66], 'CACAB'),
    ('MU4', 'energie', 'HCB', [0.87, 0.91, 0.98, 1.11, 1.14], 'CACAB'),
    ('CUST', 'puissance', null, [9.96, 10.44, 11.28, 11.07, 11.41], 'CCAAB'),
    ('CUST', 'energie', 'BASE', [4.37, 4.58, 4.93, 4.84, 4.99], 'CCAAB'),
    ('MUDT', 'puissance', null, [12.24, 12.72, 13.80, 13.49, 13.90], 'CCAAB'),
    ('MUDT', 'energie', 'HP', [4.47, 4.68, 5.04, 4.94, 5.09], 'CCAAB'),
    ('MUDT', 'energie', 'HC', [3.16, 3.31, 3.57, 3.50, 3.61], 'CCAAB'),
    ('LU', 'puissance', null, [81.24, 84.96, 91.44, 93.13, 95.96], 'CACAB'),
    ('LU', 'energie', 'BASE', [1.10, 1.15, 1.24, 1.25, 1.29], 'CCCAB'),
    ('CU4ACC', 'puissance', null, [9.00, 9.36, 10.08, 10.11, 10.42], 'CCCAB'),
    ('CU4ACC', 'energie_autoproduite', 'HPH', [1.64, 1.72, 1.86, 2.86, 2.95], 'CCCAB'),
    ('CU4ACC', 'energie_autoproduite', 'HCH', [1.29, 1.34, 1.44, 1.28, 1.32], 'CCCAB'),
    ('CU4ACC', 'energie_autoproduite', 'HPB', [0.77, 0.81, 0.87, 0.76, 0.78], 'CCCAB'),
    ('CU4ACC', 'energie_autoproduite', 'HCB', [0.37, 0.39, 0.42, 0.49, 0.50], 'CCCAB'),
    ('CU4ACC', 'energie_alloproduite', 'HPH', [7.23, 7.56, 8.14, 7.52, 7.75], 'CCCAB'),
    ('CU4ACC', 'energie_alloproduite', 'HCH', [4.42, 4.62, 4.98, 4.03, 4.15], 'CCCAB'),
    ('CU4ACC', 'energie_alloproduite', 'HPB', [2.29, 2.39, 2.57, 1.73, 1.78], 'CCCAB'),
    ('CU4ACC', 'energie_alloproduite', 'HCB', [0.86, 0.90, 0.97, 1.21, 1.25], 'CCCAB'),
    ('MU4ACC', 'puissance', null, [10.68, 11.16, 12.00, 12.12, 12.49], 'CCCAB'),
    ('MU4ACC', 'energie_autoproduite', 'HPH', [1.64, 1.72, 1.86, 2.60, 2.68], 'CCCAB'),
    ('MU4ACC', 'energie_autoproduite', 'HCH', [1.29, 1.34, 1.44, 1.23, 1.27], 'CCCAB'),
    ('MU4ACC', 'energie_autoproduite', 'HPB', [0.77, 0.81, 0.87, 0.75, 0.77], 'CCCAB'),
    ('MU4ACC', 'energie_autoproduite', 'HCB', [0.37, 0.39, 0.42, 0.49, 0.50], 'CCCAB'),
    ('MU4ACC', 'energie_alloproduite', 'HPH', [6.60, 6.88, 7.41, 7.04, 7.25], 'CCCAB'),
    ('MU4ACC', 'energie_alloproduite', 'HCH', [4.23, 4.41, 4.75, 3.76, 3.87], 'CCCAB'),
    ('MU4ACC', 'energie_alloproduite', 'HPB', [2.22, 2.32, 2.50, 1.61, 1.66], 'CCCAB'),
    ('MU4ACC', 'energie_alloproduite', 'HCB', [0.86, 0.90, 0.97, 1.15, 1.18], 'CCCAB')
),

prices as (
    select 'BTINF' || formule as formule, composante, classe, prices, marks from own
    union all by name
    select * from common
)

select
    debut, fin, formule, composante, classe as classe_temporelle,
    (prices[nth] * if(classe is null, 1, 0.01))::decimal(18, 6) as prix, source, marks[nth] as fiabilite
from prices
cross join (select *, row_number() over (order by debut) as nth from grids)
where prices[nth] is not null
