-- One row per closed month, contract, grid and time class whose figures are no longer those of its last closing.
-- Each grid has the whole difference, and each row that of the contract's days. Closing the month again settles it.
--
-- by: pdl
-- column ecart_wh: Energy now, less the energy at the closing, in Wh.
-- column ecart_total_wh: The same for the contract's whole month, on each of its rows. A grid that has come or gone
--   since the closing has all its energy in `ecart_wh`, and changes nothing here.
-- column ecart_jours: The contract's days now, less its days at the closing.
-- column ecart_kva_jours: The same for days times subscribed power.
-- column ecart_fournie_wh: The same for the energy that the supplier gave.
-- column formule_changee: True if the days of some tariff option have changed.
-- column energie_cloturee_wh: Energy at the closing; NULL if there was none.
-- column energie_wh: Energy now; NULL if there is none.
-- column date_cloture: When the month was last closed.
-- column fichier: Name of the document that caused the change; NULL if none has come since, as after `flux forget`.
-- column date_reception: When that document landed.
-- column _document_id: SHA-256 of that document.

-- A closing's own row has no days, and no meter if it was for all.
with last_closings as (
    select meters.mois, meters.pdl, max(scopes.date_cloture) as date_cloture
    from (select mois, pdl from closings union select mois, pdl from int_billed semi join closings using (mois))
        as meters
    join closings as scopes
        on scopes.jour_debut is null and scopes.mois = meters.mois and coalesce(scopes.pdl, meters.pdl) = meters.pdl
    group by all
),

closed_periods as (
    select * from int_billed semi join last_closings using (mois, pdl)
),

both_sides as (
    select -1 as side, * exclude (date_cloture)
    from closings
    semi join last_closings using (mois, pdl, date_cloture)
    where jour_debut is not null
    union all by name
    select 1 as side, * from billed_figures(closed_periods)
),

options as (
    select
        mois, pdl, ref_situation_contractuelle as contract, sum(side * (jour_fin - jour_debut)) as days,
        sum(side * (jour_fin - jour_debut) * coalesce(puissance_souscrite_kva, 0)::decimal(12, 3)) as kva_days,
        bool_or(is_erased) as is_erased
    from (
        select distinct
            * exclude (grille, classe_temporelle, energie_wh, energie_fournie_wh, qualite),
            qualite = 'effacé' as is_erased
        from both_sides
    )
    group by mois, pdl, contract, formule_tarifaire_acheminement
),

terms as (
    select
        mois, pdl, contract, sum(days)::integer as ecart_jours, sum(kva_days)::decimal(18, 3) as ecart_kva_jours,
        min(days) < 0 and max(days) > 0 as formule_changee,
        ecart_jours <> 0 or ecart_kva_jours <> 0 or formule_changee as moved
    from options
    group by mois, pdl, contract
    having not bool_or(is_erased)
),

classes as (
    select
        mois, pdl, ref_situation_contractuelle, grille, classe_temporelle,
        sum(energie_wh) filter (side = -1)::decimal(18, 3) as energie_cloturee_wh,
        sum(energie_wh) filter (side = 1)::decimal(18, 3) as energie_now_wh,
        coalesce(sum(side * energie_wh), 0)::decimal(18, 3) as ecart_wh,
        coalesce(sum(side * energie_fournie_wh), 0)::decimal(18, 3) as ecart_fournie_wh
    from both_sides
    group by mois, pdl, ref_situation_contractuelle, grille, classe_temporelle
    qualify grille is not null or count(energie_wh) > 0
        or count(*) over (partition by mois, pdl, ref_situation_contractuelle) = 1
),

-- The two grids measure the same days, and the totaliser those that neither has.
whole_periods as (
    select
        mois, pdl, ref_situation_contractuelle, side,
        coalesce(greatest(
            sum(energie_wh) filter (grille = 'distributeur'), sum(energie_wh) filter (grille = 'fournisseur')
        ), 0) + coalesce(sum(energie_wh) filter (grid_bit(grille) = 4), 0) as total_wh
    from both_sides
    group by mois, pdl, ref_situation_contractuelle, side, jour_debut
),

totals as (
    select mois, pdl, ref_situation_contractuelle as contract, sum(side * total_wh)::decimal(18, 3) as ecart_total_wh
    from whole_periods
    group by all
),

changed as (
    select classes.*, terms.* exclude (mois, pdl, contract), ecart_total_wh, date_cloture
    from classes
    join terms on terms.mois = classes.mois and terms.pdl = classes.pdl
        and terms.contract is not distinct from ref_situation_contractuelle
    join totals on totals.mois = classes.mois and totals.pdl = classes.pdl
        and totals.contract is not distinct from ref_situation_contractuelle
    join last_closings on last_closings.mois = classes.mois and last_closings.pdl = classes.pdl
    where ecart_wh <> 0 or ecart_fournie_wh <> 0 or moved
),

-- The cause is the last document to come since the closing, among those that bear most on what changed:
-- a reading at an end of a period before one inside it, and an event of the month before a later one.
months as (
    select mois, pdl, date_cloture, bool_or(moved) as moved from changed group by all
),

suspects as (
    select
        months.mois, months.pdl, read._document_id,
        if(coalesce(read.jour_borne in (periods.jour_debut, periods.jour_fin), false), 2, 3) as distance
    from months
    join int_consumption as read
        on read.pdl = months.pdl and read.jour_borne >= months.mois and read.jour_debut <= last_day(months.mois)
    left join closed_periods as periods on periods.mois = months.mois and periods.pdl = months.pdl
    union all
    select mois, pdl, _document_id, if(moved, 0, 4) + if(day > last_day(mois) + 1, 1, 0)
    from months
    join (
        -- Num_Sequence 0 cancels a contract from its start.
        select pdl, if(num_sequence = 0, null, paris_day(date_evenement)) as day, _document_id from stg_c15
        union all
        select pdl, date_debut, _document_id from stg_c12
    ) using (pdl)
    union all
    select mois, pdl, _document_id, if(paris_day(debut) > last_day(mois), 5, 4)
    from months
    join (
        select pdl, date_releve_precedent as debut, fin, _document_id from stg_r15
        union all
        select pdl, debut, fin, _document_id from stg_r17
    ) using (pdl)
    where fin >= midnight(mois)
),

causes as (
    select mois, pdl, _document_id, member as fichier, landed_at as date_reception
    from suspects
    join months using (mois, pdl)
    join deliveries on document_id = _document_id and landed_at > date_cloture
    qualify row_number() over (
        partition by mois, pdl order by distance, landed_at desc, published_at desc, _document_id, member
    ) = 1
)

select
    mois, pdl, ref_situation_contractuelle, grille, classe_temporelle, ecart_wh, ecart_jours, ecart_kva_jours,
    ecart_total_wh, ecart_fournie_wh, formule_changee, energie_cloturee_wh, energie_now_wh as energie_wh, date_cloture,
    fichier, date_reception, _document_id
from changed
left join causes using (mois, pdl)
