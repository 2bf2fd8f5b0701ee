-- One row per milestone of an SGE case in X12 and X13, from the last delivery that
-- has it. A case with no milestone is only in affaires.
--
-- kind: keyed
-- by: affaire_id
-- key: affaire_id, jalon_num
-- not null: affaire_id, affaire_jalon_id, origine, jalon_num, jalon_date_heure, affaire_etat
-- column affaire_id: Id of the SGE case.
-- column origine: initiee for a case that the supplier opened (X12), recue for another's (X13).
-- column prestation: Code of the service requested, such as MES or CFN.
-- column prestation_libelle: Its label.
-- column statut: Status of the case in that delivery, not at this milestone: see affaire_etat.
-- column segment: Customer segment.
-- column jalon_num: Number of the milestone in its case.
-- column affaire_jalon_id: The case's id and the milestone's number, joined by #.
-- column jalon_date_heure: Instant of the milestone.
-- column affaire_date_effet: Day on which the request takes effect, as known at this milestone.
-- column affaire_etat: State reached, such as DMTR (sent), CPRE (closed, done) or CPNR (closed, not done).
-- column affaire_etat_libelle: Its label.
with milestones as (
    select * exclude (jalons), unnest(jalons, max_depth := 2), generate_subscripts(jalons, 1) as place
    from stg_affaires
)

select
    affaire_id,
    coalesce(case_origin(file_name), case_origin(flux_type)) as origine,
    prestation, prestation_libelle, statut, pdl, segment, jalon_num,
    affaire_id || '#' || num_as_written as affaire_jalon_id,
    jalon_date_heure, affaire_date_effet, affaire_etat, affaire_etat_libelle,
    'flux_X12X13' as source,
    _document_id
from milestones
join documents using (_document_id)
where not superseded
qualify row_number() over (partition by affaire_id, jalon_num order by last_rank desc, entry desc, place desc) = 1
