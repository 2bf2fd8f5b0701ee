-- One row per closed month, contract, grid and time class that the next closing would change, with the cause. Each
-- grid has the whole difference, so do not add them up: ecritures has what to bill.
--
-- by: pdl
-- column ecart_wh: Energy now, less the energy at the closing, in Wh.
-- column ecart_total_wh: The same for the contract's whole month, on each of its rows. A grid that has come or gone
--   since the closing has all its energy in `ecart_wh`, and changes nothing here.
-- column ecart_jours: The contract's days now, less its days at the closing.
-- column ecart_kva_jours: The same for days times subscribed power.
-- column ecart_fournie_wh: The same for the energy that the supplier gave.
-- column ecart_ht: The same for the contract's euros, on each of its rows.
-- column formule_changee: True if the days of some tariff option have changed.
-- column energie_cloturee_wh: Energy at the closing; NULL if there was none, as for a contract that was left open.
-- column energie_wh: Energy now; NULL if there is none.
-- column date_cloture: When the contract was last closed or, if it never was, its month.
-- column fichier: Name of the document that caused the change; NULL if none has come since, as after `flux forget`.
-- column date_reception: When that document landed.
-- column _document_id: SHA-256 of that document.
with months as (
    select
        pdl, mois, min(date_cloture) as date_cloture, bool_or(has_moved and is_closed) as has_moved,
        bool_and(ecart_wh = 0 and ecart_fournie_wh = 0 and not has_moved) as only_euros
    from int_due_classes
    group by pdl, mois
),

-- The cause is the last document to come since the closing, among those that bear most on what changed:
-- a reading at an end of a period before one inside it, and an event of the month before a later one.
suspects as (
    select pdl, mois, _document_id, if(index_fin_wh is null, 3, 2) as distance
    from months
    join int_days using (pdl, mois)
    join int_documents using (document)
    union all
    select months.pdl, months.mois, _document_id, 2
    from months
    join int_days as eve on eve.pdl = months.pdl and eve.jour_facture = months.mois - 1
    join int_documents using (document)
    union all
    select pdl, mois, _document_id, if(has_moved, 0, 4) + if(day > last_day(mois) + 1, 1, 0)
    from months
    join (
        -- Num_Sequence 0 cancels a contract from its start.
        select pdl, if(num_sequence = 0, null, paris_day(date_evenement)) as day, _document_id from stg_c15
        union all
        select pdl, date_debut, _document_id from stg_c12
    ) using (pdl)
    union all
    select pdl, mois, _document_id, if(paris_day(debut) > last_day(mois), 5, 4)
    from months
    join (
        select pdl, date_releve_precedent as debut, fin, _document_id from stg_r15
        union all
        select pdl, debut, fin, _document_id from stg_r17
    ) using (pdl)
    where fin >= midnight(mois)
    union all
    select pdl, mois, _document_id, 1
    from months
    join int_set_aside using (pdl)
    where jour_debut <= last_day(mois) + 1 and jour_fin > mois
    union all
    select pdl, mois, _document_id, 0
    from months
    join (
        select debut, fin, _document_id from tarifs_turpe union select debut, fin, _document_id from int_tax_rates
    ) on only_euros and debut <= last_day(mois) and coalesce(fin > mois, true)
),

causes as (
    select pdl, mois, _document_id, member as fichier, landed_at as date_reception
    from (select distinct * from suspects)
    join months using (pdl, mois)
    join deliveries on document_id = _document_id
    qualify row_number() over (
        partition by pdl, mois
        order by landed_at <= date_cloture, distance, landed_at desc, published_at desc, _document_id, member
    ) = 1 and landed_at > date_cloture
)

select
    mois, pdl, ref_situation_contractuelle, grille, classe as classe_temporelle, ecart_wh, ecart_jours, ecart_kva_jours,
    ecart_total_wh, ecart_fournie_wh, formule_changee, energie_cloturee_wh, energie_now_wh as energie_wh, date_cloture,
    fichier, date_reception, contrat, ecart_ht, _document_id
from int_due_classes
left join causes using (pdl, mois)
