-- One row per flux that measures. This is the only list of them.
--
-- key: rank
-- column rank: Between two that are otherwise equal, the lower wins. Large tables name a flux by it, as a number
--   costs an eighth of a text to store.
-- column hours_late: How long after midnight a reading still bounds the day. Large meters are read during the night.
-- column is_daily: It reads a meter every day.
-- column is_billed: Its energies are those that Enedis bills.
select source, rank::utinyint as rank, hours_late, is_daily, is_billed
from (values
    ('flux_R64',          1, 3, true,  false),
    ('flux_R151',         2, 3, true,  false),
    ('flux_R171',         3, 6, true,  false),
    ('flux_C15',          4, 3, false, false),
    ('flux_R15',          5, 3, false, true),
    ('flux_R17',          6, 3, false, true),
    ('flux_R65',          7, 3, true,  false),
    ('flux_R63',          8, 3, true,  false),
    ('flux_R50',          9, 3, true,  false),
    ('flux_R4x',         10, 3, true,  false),
    ('flux_PORTAIL',     11, 3, true,  false),
    ('flux_DATACONNECT', 12, 3, true,  false),
    ('flux_HDM',         13, 3, true,  false),
    ('flux_R67',         14, 3, false, true),
    ('flux_R66',         15, 3, true,  false)
) as sources(source, rank, hours_late, is_daily, is_billed)
