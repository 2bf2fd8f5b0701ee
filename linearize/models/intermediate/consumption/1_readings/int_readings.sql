-- One row per reading, with what ranks it, and the reason if it is left out whole.
--
-- kind: step
-- column at_midnight: It is near enough to midnight to bound its day.
with timed as (
    select
        sent.*, is_daily, rank as source_rank,
        hours_between(midnight(jour), date_releve) as hours,
        -- R64 has large meters too.
        if(contexte_releve in ('FMR', 'RHF') or type_releve = 'RC', 6, hours_late) as hours_allowed
    from int_readings_sent as sent
    join int_sources using (source)
),

by_a_person as (
    select reading, min(motif) as motif
    from int_readings_sent as sent
    join int_set_aside as aside on aside.pdl = sent.pdl
        and jour >= jour_debut and jour < jour_fin and coalesce(aside.source = sent.source, true)
    group by reading
)

select
    reading, pdl, grandeur, source, source_rank, is_daily, date_releve, jour, hours,
    hours <= hours_allowed as at_midnight,
    coalesce(type_releve <> 'AQ', false) as is_occasional,
    cote, motif_releve, nature, is_rectified, in_kwh, meter, coefficient, rollover_wh, document,
    case
        when is_misdated(jour, published_at, landed_at) then misdated()
        when by_a_person.motif is not null then by_a_person.motif
        when type_releve = 'AS' then 'it was taken in the middle of a reprogramming'
    end as motif
from timed
left join (select *, document_number(_document_id) as document from documents) using (_document_id)
left join by_a_person using (reading)
