-- One row per code, in a list that Enedis may extend, that no model knows. Its row is kept, and no meaning is guessed.
--
-- kind: keyed
-- by: pdl
with codes as (
    select
        pdl, paris_day(date_evenement) as jour, 'Nature_Evenement' as element, evenement_declencheur as code,
        _document_id
    from int_c15_events
    where evenement_declencheur not in (
        'PMES', 'MES', 'CFNE', 'RES', 'CFNS', 'MCT', 'MDCTR', 'MDACT', 'AUTRE', 'MDBRA', 'COU', 'RET', 'CMAT', 'MDPRM',
        'MCF', 'PHC'
    )
    union all
    select *
    from (select pdl, date_evenement, 'Nature_Evenement', unnest(natures) as code, _document_id from stg_c12)
    where code not in (
        'MES', 'PMES', 'CFN', 'RES', 'CPS', 'CTF', 'CCF', 'CGPM', 'CTU', 'CGF', 'ENT_ACC', 'SOR_ACC', 'PROV', 'PROVCD',
        'RELSPE', 'INIT'
    )
    union all
    select pdl, date_facture, 'Nature_EV', coalesce(nature_ev, ''), _document_id
    from lignes_facture
    where type_ligne is null
    union all
    select pdl, date_facture, 'Type_Facturation', type_facturation, _document_id
    from lignes_facture
    where type_facturation not in ('CYCL', 'EVNT', 'ANNUL', 'RECT', 'RECTIF', 'HORS_PRM')
    union all
    select pdl, jour_debut, 'In releves_ecartes, the source', source, _document_id from int_set_aside where not is_known
)

select distinct pdl, jour, element || ' "' || left(code, 60) || '" is not a known code' as detail, _document_id
from codes
