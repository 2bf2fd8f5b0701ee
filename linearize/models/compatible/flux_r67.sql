-- One row per meter and billed period in R67: the active energy consumed over
-- [debut, fin), on one grid, in whole kWh. The last delivery wins. energies has
-- the quantities that this table leaves out, and applies cancellations.
--
-- kind: keyed
-- by: pdl
-- key: pdl, debut, fin
-- not null: pdl, periode_id, debut, fin, nature
-- column periode_id: Hash of the source, the meter and the period.
-- column debut: First day of the period.
-- column fin: Day after the period's last.
-- column periode_debut: Start of the window that was requested, not of the measure.
-- column periode_fin: End of the window that was requested.
-- column id_motif_releve: Reason for the reading, such as CYCL.
-- column nature: réel, régularisé or estimé, from code_nature; estimé when the file has no
--   code. energies.nature also reads the label.
-- column code_nature: R real, C adjusted, E or I estimated.
-- column code_statut: I initial, A cancelled, R corrected. A cancelled period stays here, and
--   is absent from energies.
-- column code_grille: D for the distributor's grid, which is preferred, or F for the supplier's.
-- column code_calendrier: The grid's calendar. DI000003 is preferred, then DI000001.
-- column unite: Unit of the energies: kWh when Wh were sent.
-- column energie_*_kwh: Energy of this time class, rounded down to the kWh. Where a document has
--   both a cancelled and a corrected quantity, the greater; energies.valeur is the one in force.
with items as (
    select
        *, lower(classe_temporelle) as dial,
        case when unite_source = 'Wh' then floor(valeur_source * 0.001) else valeur_source end::bigint as kwh,
        case
            when code_grille is distinct from 'D' then 3
            when code_calendrier = 'DI000003' then 0
            when code_calendrier = 'DI000001' then 1
            else 2
        end as grid_rank
    from stg_r67
    semi join (select * from documents where not superseded) using (_document_id)
    where grandeur_metier = 'CONS' and grandeur_physique = 'EA'
        and pdl is not null and classe_temporelle is not null and debut is not null and fin is not null
    qualify grid_rank = min(grid_rank) over (partition by pdl, debut, fin)
),

-- A CSV has no entries, so all its lines for a period make one.
periods as (
    select
        _document_id, pdl, debut, fin, min(entry) as position,
        max(periode_debut) as periode_debut, max(periode_fin) as periode_fin, max(id_motif_releve) as id_motif_releve,
        max(code_nature) as code_nature, max(code_statut) as code_statut,
        max(code_grille) as code_grille, max(code_calendrier) as code_calendrier,
        max(kwh_unit(unite_source)) as unite, max(date_creation) as date_creation,
        max(id_demande) as id_demande, max(si_demandeur) as si_demandeur, max(code_flux) as code_flux,
        max(format) as format,
        max(kwh) filter (dial = 'base') as energie_base_kwh,
        max(kwh) filter (dial = 'hp') as energie_hp_kwh,
        max(kwh) filter (dial = 'hc') as energie_hc_kwh,
        max(kwh) filter (dial = 'hph') as energie_hph_kwh,
        max(kwh) filter (dial = 'hpb') as energie_hpb_kwh,
        max(kwh) filter (dial = 'hch') as energie_hch_kwh,
        max(kwh) filter (dial = 'hcb') as energie_hcb_kwh
    from items
    group by _document_id, case when not from_csv then entry end, pdl, debut, fin
)

select
    identity_hash('flux_R67', pdl, debut::varchar, fin::varchar) as periode_id,
    pdl, debut, fin, periode_debut, periode_fin, id_motif_releve,
    r67_nature(code_nature) as nature, code_nature, code_statut, code_grille, code_calendrier,
    unite, id_demande, si_demandeur, code_flux, format,
    file_name || '#' || position as occurrence_id,
    'flux_R67' as source,
    energie_base_kwh, energie_hp_kwh, energie_hc_kwh, energie_hph_kwh, energie_hpb_kwh, energie_hch_kwh,
    energie_hcb_kwh,
    _document_id
from periods
join documents using (_document_id)
qualify row_number() over (partition by pdl, debut, fin order by last_rank desc, date_creation desc, position desc) = 1
