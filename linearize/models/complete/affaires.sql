-- One row per SGE case in X12 and X13, in its latest state, even one that has no
-- milestone yet.
--
-- kind: keyed
-- by: affaire_id
-- key: affaire_id
-- column affaire_id: Id of the SGE case, which other tables call id_affaire.
-- column origine: initiee for a case that the supplier opened (X12), recue for another's (X13).
-- column segment: Customer segment.
-- column prestation: Code of the service requested, such as MES or CFN.
-- column prestation_libelle: Its label.
-- column ref_demandeur: The requester's own reference.
-- column statut: Status in the last delivery, such as COURS (open) or TERMN (ended).
-- column etat: State at the last milestone, such as DMTR (sent), CPRE (closed, done) or CPNR (closed, not done).
-- column etat_libelle: Its label, in Enedis's words.
-- column date_demande: Instant of the first milestone.
-- column date_etat: Instant of the last milestone.
-- column date_effet: Day on which the request takes effect, from the last milestone that gives one.
-- column nb_jalons: Number of milestones; flux_affaires lists them.
with latest as (
    select stg_affaires.*, coalesce(case_origin(flux_type), case_origin(file_name)) as origine
    from stg_affaires
    join documents using (_document_id)
    where affaire_id is not null
    qualify row_number() over (partition by affaire_id order by last_rank desc, entry desc) = 1
),

progress as (
    select
        affaire_id,
        arg_max_null(affaire_etat, jalon_num) as etat,
        arg_max_null(affaire_etat_libelle, jalon_num) as etat_libelle,
        arg_min_null(jalon_date_heure, jalon_num) as date_demande,
        arg_max_null(jalon_date_heure, jalon_num) as date_etat,
        arg_max(affaire_date_effet, jalon_num) as date_effet,
        count(*) as milestones
    from flux_affaires
    group by affaire_id
)

select
    affaire_id, origine, as_pdl(pdl) as pdl, segment, prestation, prestation_libelle, ref_demandeur, statut,
    etat, etat_libelle, date_demande, date_etat, date_effet,
    coalesce(milestones, 0) as nb_jalons,
    _document_id
from latest
left join progress using (affaire_id)
