-- One row per finding on the names of landed archives. `flux audit` adds the
-- dates, and tells an archive that never came from one that was rejected.
--
-- column flux: The exact code of the flux.
-- column cle_sequence: The flux and the fields within which its numbers run, joined by |.
--   NULL for findings that are not about a sequence.
-- column type_anomalie: trou (numbers missing), intra_zip_incomplet (parts missing),
--   nom_non_reconnu (a name of no known form, once per member), or queue_inverifiable
--   (the newest number of a key, which is no fault: nothing shows what should follow it).
-- column seq_ou_plage: A number such as 00003, a range such as 00003-00005, or a
--   delivery's name, followed for missing parts by (parts seen/total).
select flux, sequence_key as cle_sequence, 'trou' as type_anomalie,
    printf('%05d', first_missing) || if(last_missing > first_missing, printf('-%05d', last_missing), '') as seq_ou_plage
from int_sequence_gaps
where not is_request
union all
select arg_max(flux, position), sequence_key, 'queue_inverifiable', printf('%05d', arg_max(sequence, position))
from int_sequence_numbers
where not is_request
group by sequence_key
union all
select flux, null, 'nom_non_reconnu', archive
from int_unknown_names
union all
select flux, null, 'intra_zip_incomplet', format('{} ({}/{})', delivery, seen, total)
from int_incomplete_deliveries
