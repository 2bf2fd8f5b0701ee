-- One row per period, with its energy and that of each class on each grid.
--
-- kind: series
-- by: pdl
-- days: jour_debut, jour_fin
-- key: pdl, jour_debut
with intervals as not materialized (
    select * from int_consumption
),

shares as not materialized (
    select shares.*, periods.jour_debut as period_start, periods.jour_fin as period_end
    from daily_shares(intervals) as shares
    join int_periods as periods on periods.pdl = shares.pdl and mois = jour_facture - (day(jour_facture) - 1)::integer
        and jour_facture >= periods.jour_debut and jour_facture < periods.jour_fin
),

-- A grid is whole if every share that counts has it.
totals as (
    select
        pdl, period_start as jour_debut, sum(energie_wh)::decimal(18, 3) as energie_wh,
        period_quality(energie_wh, qualite, covers_day, shares.jour_debut, jour_borne, period_start, period_end)
            as qualite,
        bit_and(list_bit_or([grid_bit(c.grille) for c in classes])) filter (covers_day or energie_wh <> 0)
            as whole_grids,
        max(id_calendrier_distributeur) as distributeur, max(id_calendrier_fournisseur) as fournisseur
    from shares
    group by pdl, period_start, period_end
),

measured as (
    select
        pdl, period_start as jour_debut, class.grille, class_name(class.classe_temporelle) as classe_temporelle,
        sum(class.energie_wh)::decimal(18, 3) as energie_wh, bool_or(has_fall and class.energie_wh < 0) as fell,
        arg_min_null(class.index_debut_wh, debut) filter (opens) as index_debut_wh,
        arg_max_null(class.index_fin_wh, debut) filter (closes) as index_fin_wh
    from (
        select
            pdl, period_start, debut, fall is not null as has_fall, unnest(classes) as class,
            jour_facture = period_start as opens, jour_facture + 1 = period_end as closes
        from shares
    )
    where class.energie_wh is not null
    group by all
),

-- In a collective self-consumption, only R15 tells what the supplier gave. It is shared out by days.
supplied_days as (
    select
        periods.pdl, periods.jour_debut, grille, upper(classe_temporelle) as classe_temporelle,
        greatest(first, periods.jour_debut) - first as before, least(last, jour_fin) - first as after,
        share(valeur, before, after, last - first) as energie_wh, after - before < last - first as is_shared
    from (
        select *, day_opened(debut) as first, day_opened(fin) as last from energies
        where grandeur_physique = 'EAALLO' and grandeur_metier = 'CONS' and valeur is not null
    ) as energies
    join int_periods as periods on periods.pdl = energies.pdl and first < jour_fin and last > periods.jour_debut
    where first < last
),

supplied_classes as (
    select
        pdl, jour_debut, grille, classe_temporelle, sum(energie_wh)::decimal(18, 3) as fournie_wh,
        sum(after - before) as days, bool_or(is_shared) as is_shared
    from supplied_days
    group by all
),

supplied as (
    select pdl, jour_debut, unnest(arg_min(struct_pack(fournie_wh, days, is_shared), grille))
    from (
        select
            pdl, jour_debut, grille, sum(fournie_wh) as fournie_wh, max(days) as days, bool_or(is_shared) as is_shared
        from supplied_classes
        group by all
    )
    group by pdl, jour_debut
),

periods as (
    select
        int_periods.*, (jour_fin - jour_debut)::integer as nb_jours, energie_wh, whole_grids, distributeur, fournisseur,
        autoconsommation_collective is true or days is not null as shares_energy,
        case when not shares_energy then energie_wh when days >= nb_jours then fournie_wh end::decimal(18, 3)
            as energie_fournie_wh,
        worst(coalesce(qualite, 'manquant'), if(is_shared, 'proraté', 'réel')) as qualite
    from int_periods
    left join totals using (pdl, jour_debut)
    left join supplied using (pdl, jour_debut)
),

classes as (
    select pdl, jour_debut, list_sort(list({
        'grille': grille::varchar, 'classe_temporelle': classe_temporelle,
        'id_calendrier': case grille
            when 'distributeur' then coalesce(distributeur, id_calendrier_distributeur)
            when 'fournisseur' then coalesce(fournisseur, id_calendrier_fournisseur)
        end,
        'energie_wh': measured.energie_wh, 'index_debut_wh': index_debut_wh, 'index_fin_wh': index_fin_wh,
        'qualite': worst(qualite, case when whole_grids & grid_bit(grille) = 0 then 'incomplet'
            when fell then 'douteux' else 'réel' end),
        'energie_fournie_wh': case when not shares_energy then measured.energie_wh
            when energie_fournie_wh is not null then fournie_wh end
    })) as classes
    from measured
    join periods using (pdl, jour_debut)
    left join supplied_classes using (pdl, jour_debut, grille, classe_temporelle)
    group by pdl, jour_debut
)

select * exclude (whole_grids, distributeur, fournisseur) from periods left join classes using (pdl, jour_debut)
