-- One row per price of the network tariff that flux comes with, for points at low voltage above 36 kVA.
--
-- kind: step
with grids(debut, fin, source) as (values
    (date '2024-11-01', date '2025-02-01', 'TURPE 6, CRE 2024-122, as on customers'' bills'),
    (date '2025-02-01', date '2025-08-01', 'TURPE 6, CRE 2025-08, as on customers'' bills'),
    (date '2025-08-01', date '2026-08-01', 'TURPE 7, CRE 2025-78, from Enedis''s brochure'),
    (date '2026-08-01', date '2027-08-01', 'TURPE 7, CRE 2026-105, second-hand')
),

-- As in int_turpe_c5. A price is that of each of the options in its list.
listed(options, composante, classe, prices, marks) as (values
    ('CU4 LU4 CUACC LUACC', 'gestion', null, [209.40, 220.32, 217.80, 222.54], 'RRAU'),
    ('CU4 LU4 CUACC LUACC', 'gestion_collective', null, [null, null, 282.12, null], '  A '),
    ('CU4 LU4 CUACC LUACC', 'gestion_autoproducteur', null, [null, null, 358.80, null], '  G '),
    ('CU4 LU4 CUACC LUACC', 'comptage', null, [268.20, 288.84, 283.27, 291.88], 'RRAU'),
    ('CU4 LU4 CUACC LUACC', 'remise', null, [null, 89.27, 89.27, null], ' GG '),
    ('CU4 LU4 CUACC LUACC', 'depassement', null, [11.75, 12.65, 12.41, 12.79], 'RRAB'),
    ('CU4 CUACC', 'puissance', 'HPH', [16.44, 17.71, 17.61, 18.15], 'RRAB'),
    ('CU4 CUACC', 'puissance', 'HCH', [null, null, 15.96, 16.45], '  AB'),
    ('CU4 CUACC', 'puissance', 'HPB', [null, null, 14.56, 15.00], '  AB'),
    ('CU4 CUACC', 'puissance', 'HCB', [null, null, 11.98, 12.34], '  AB'),
    ('LU4 LUACC', 'puissance', 'HPH', [26.85, 28.92, 30.16, 31.08], 'RRAB'),
    ('LU4 LUACC', 'puissance', 'HCH', [null, null, 21.18, 21.82], '  AB'),
    ('LU4 LUACC', 'puissance', 'HPB', [null, null, 16.64, 17.15], '  AB'),
    ('LU4 LUACC', 'puissance', 'HCB', [null, null, 12.37, 12.75], '  AB'),
    ('CU4', 'energie', 'HPH', [5.91, 6.37, 6.91, 7.12], 'RRAB'),
    ('CU4', 'energie', 'HCH', [4.53, 4.88, 4.21, 4.34], 'RRAB'),
    ('CU4', 'energie', 'HPB', [2.43, 2.62, 2.13, 2.19], 'RRAB'),
    ('CU4', 'energie', 'HCB', [1.68, 1.81, 1.52, 1.57], 'RRAB'),
    ('LU4', 'energie', 'POINTE', [4.94, 5.32, null, null], 'RR  '),
    ('LU4', 'energie', 'HPH', [4.94, 5.32, 5.69, 5.86], 'RRAB'),
    ('LU4', 'energie', 'HCH', [3.93, 4.23, 3.47, 3.58], 'RRAB'),
    ('LU4', 'energie', 'HPB', [2.25, 2.42, 2.01, 2.07], 'RRAB'),
    ('LU4', 'energie', 'HCB', [1.38, 1.49, 1.49, 1.54], 'RRAB'),
    ('CUACC', 'energie_autoproduite', 'HPH', [null, null, 2.55, null], '  A '),
    ('CUACC', 'energie_autoproduite', 'HCH', [null, null, 1.41, null], '  A '),
    ('CUACC', 'energie_autoproduite', 'HPB', [null, null, 1.07, null], '  A '),
    ('CUACC', 'energie_autoproduite', 'HCB', [null, null, 0.70, null], '  A '),
    ('CUACC', 'energie_alloproduite', 'HPH', [null, null, 6.94, null], '  A '),
    ('CUACC', 'energie_alloproduite', 'HCH', [null, null, 4.25, null], '  A '),
    ('CUACC', 'energie_alloproduite', 'HPB', [null, null, 2.19, null], '  A '),
    ('CUACC', 'energie_alloproduite', 'HCB', [null, null, 1.55, null], '  A '),
    ('LUACC', 'energie_autoproduite', 'HPH', [null, null, 2.23, null], '  G '),
    ('LUACC', 'energie_autoproduite', 'HCH', [null, null, 1.30, null], '  G '),
    ('LUACC', 'energie_autoproduite', 'HPB', [null, null, 1.01, null], '  G '),
    ('LUACC', 'energie_autoproduite', 'HCB', [null, null, 0.69, null], '  G '),
    ('LUACC', 'energie_alloproduite', 'HPH', [null, null, 5.76, null], '  G '),
    ('LUACC', 'energie_alloproduite', 'HCH', [null, null, 3.50, null], '  G '),
    ('LUACC', 'energie_alloproduite', 'HPB', [null, null, 2.06, null], '  G '),
    ('LUACC', 'energie_alloproduite', 'HCB', [null, null, 1.54, null], '  G ')
),

prices as (
    select 'BTSUP' || unnest(string_split(options, ' ')) as formule, composante, classe, prices, marks from listed
)

select
    debut, fin, formule, composante, classe as classe_temporelle,
    (prices[nth] * if(composante like 'energie%', 0.01, 1))::decimal(18, 6) as prix, source, marks[nth] as fiabilite
from prices
cross join (select *, row_number() over (order by debut) as nth from grids)
where prices[nth] is not null
