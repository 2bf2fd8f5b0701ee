-- One row per period of each source of energies, beside what the indexes measure of it.
--
-- kind: step
with grids as (
    select
        pdl, source, debut, fin, grille, max(id_calendrier) as id_calendrier,
        try_cast(sum(valeur) as decimal(18, 3)) as energie_wh, max(_document_id) as _document_id,
        if(bool_and(coalesce(nature, 'estimé') in ('réel', 'corrigé', 'régularisé')), 'réel', 'estimé') as qualite,
        bool_or(nature = 'régularisé') is true as makes_up,
        if(bool_and(unite_source = 'Wh') and source <> 'flux_R67', 0, 1000 * count(*))::double as margin_wh,
        list(class_energy(grille, upper(classe_temporelle), valeur, index_debut, index_fin)) as classes
    from energies
    where grandeur_metier = 'CONS' and grandeur_physique = 'EA' and debut < fin
    group by pdl, source, debut, fin, grille
    having count(valeur) = count(*) and bool_and(unite = 'Wh')
),

-- A period has the classes of all its grids, and the energy of the first.
periods as (
    select
        pdl, source, debut, fin, day_opened(debut) as jour_debut, day_opened(fin) as jour_borne,
        unnest(arg_min(
            struct_pack(grille, energie_wh, qualite, makes_up, margin_wh, _document_id), coalesce(grille, 'unknown')
        )),
        list_sort(flatten(list(classes))) as classes,
        max(id_calendrier) filter (grille = 'distributeur') as id_calendrier_distributeur,
        max(id_calendrier) filter (grille = 'fournisseur') as id_calendrier_fournisseur
    from grids
    group by pdl, source, debut, fin
),

days as (
    select pdl, source, debut, fin, jour_debut + unnest(range(greatest(jour_borne - jour_debut, 1)))::integer as jour
    from periods
),

measures as (
    select
        days.pdl, days.source, days.debut, days.fin, count_if(covers_day) as measured_days,
        sum(energie_wh) as measured_wh, max(margin_wh) as measured_margin_wh,
        min(jour_debut) as measured_from, max(jour_borne) as measured_to,
        min(shares.debut) as measured_debut, max(shares.fin) as measured_fin,
        bool_or(source_debut not in ('flux_C15', 'flux_R15') or source_fin not in ('flux_C15', 'flux_R15')) as is_daily
    from days
    join int_7_measured_days as shares on shares.pdl = days.pdl and shares.jour_facture = days.jour
    group by all
),

compared as (
    select
        *, greatest(jour_borne - jour_debut, 1) - coalesce(measured_days, 0) as free_days,
        coalesce(measured_from < jour_debut or measured_to > jour_borne, false) as straddled,
        source in ('flux_R15', 'flux_R17', 'flux_R67') and jour_borne > jour_debut as is_billed,
        -- A billed energy and the indexes of the same days may differ by their rounding, and by what the hours
        -- between their ends can have used.
        margin_wh + measured_margin_wh + 3 * abs(measured_wh)::double * (
            if(measured_from > jour_debut, 0, abs(hours_between(debut, measured_debut)))
            + if(measured_to < jour_borne, 0, abs(hours_between(fin, measured_fin)))
        ) / hours_between(debut, fin) as tolerance_wh
    from periods
    left join measures using (pdl, source, debut, fin)
),

-- Several periods may lie between two indexes, and are then judged together.
together as (
    select
        pdl, source, measured_from, measured_to, sum(jour_borne - jour_debut) = measured_to - measured_from
            and abs(sum(energie_wh) - sum(measured_wh)) > sum(tolerance_wh) as disagree
    from compared
    where free_days = 0
    group by pdl, source, measured_from, measured_to
)

select
    * exclude (measured_days, measured_margin_wh, measured_debut, is_billed, tolerance_wh, disagree),
    coalesce(is_billed and case
        when free_days = 0 then disagree
        else not straddled and not makes_up and qualite = 'réel' and measured_wh - energie_wh > tolerance_wh
    end, false) as disagrees,
    -- With no daily index to tell, that is a forfait or a correction, and R15's energy is the one that counts.
    disagrees and free_days = 0 and not is_daily and source = 'flux_R15' as overrides
from compared
left join together using (pdl, source, measured_from, measured_to)
