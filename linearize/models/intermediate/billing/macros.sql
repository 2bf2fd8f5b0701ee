-- What `flux month` prints. `periods` and `classes` name rows like those of periodes and periodes_par_classe, as they
-- stand or as they were closed. `grid` is a grid, or NULL for the billed one.

create macro motif_detail(motif) as case motif
    when 'manquant' then 'no reading covers it'
    when 'incomplet' then 'the readings cover only part of it'
    when 'douteux' then 'it rests on a doubtful reading, which anomalies has'
    when 'estimé' then 'it rests on an estimate'
    when 'terms' then 'its power or its tariff option has not landed'
    when 'grid' then 'the grid to bill lacks readings, or disagrees with the other'
    when 'self-consumption' then 'its supplied share has not come, or is more than it consumed'
    when 'contract' then 'the meter is read, and no contract has landed'
end;

-- A grid that is asked for, and is not the billed one, may have a doubt of its own.
create macro month_periods(periods, classes, grid) as table
with shown_grids as (
    select
        pdl, jour_debut, grille, sum(energie_wh)::decimal(18, 3) as grid_wh,
        sum(energie_fournie_wh)::decimal(18, 3) as supplied_wh,
        arg_max(qualite, (qualite = 'effacé', as_quality(nullif(qualite, 'effacé')))) as grid_quality
    from query_table(classes)
    group by pdl, jour_debut, grille
)

select
    periods.pdl, ref_situation_contractuelle, mois, periods.jour_debut, jour_fin, nb_jours, puissance_souscrite_kva,
    formule_tarifaire_acheminement, grid_wh as energie_wh, coalesce(grid_quality, 'manquant') as qualite,
    supplied_wh as energie_fournie_wh, puissances_par_classe, id_calendrier_distributeur, id_calendrier_fournisseur,
    num_compteur, in_kwh(grid_wh) as energie_kwh, in_kwh(supplied_wh) as energie_fournie_kwh,
    contrat, coalesce(grid, grille_facturee) as grille,
    case
        when periods.motif is not null or grid is null or grid_quality in ('réel', 'proraté') then periods.motif
        when grid_quality in ('estimé', 'douteux') then grid_quality
        else 'grid'
    end as motif,
    turpe_fixe_eur, turpe_variable_eur, cta_eur, accise_eur
from query_table(periods) as periods
left join shown_grids on shown_grids.pdl = periods.pdl and shown_grids.jour_debut = periods.jour_debut
    and shown_grids.grille = coalesce(grid, grille_facturee)
order by periods.pdl, periods.jour_debut;

create macro month_classes(periods, classes, grid) as table
select
    pdl, classes.ref_situation_contractuelle, classes.mois, jour_debut, classes.jour_fin, classes.grille, id_calendrier,
    classe_temporelle, classes.energie_wh, index_debut_wh, index_fin_wh, classes.qualite, classes.energie_fournie_wh,
    in_kwh(classes.energie_wh) as energie_kwh, in_kwh(classes.energie_fournie_wh) as energie_fournie_kwh,
    classes.contrat, motif, date_releve_debut, nature_debut, source_debut, date_releve_fin, nature_fin, source_fin
from query_table(classes) as classes
join month_periods(periods, classes, grid) using (pdl, jour_debut, grille)
order by pdl, jour_debut, classe_temporelle;

create macro open_points(periods, classes, grid) as table
select pdl, ref_situation_contractuelle, jour_debut, jour_fin, doubt as motif, motif_detail(doubt) as detail, contrat
from (select *, unnest(string_split(motif, ', ')) as doubt from month_periods(periods, classes, grid));

-- The meters that are read in a month, and so have an open point of their own.
create macro read_without_contract(month) as table
select distinct
    pdl, mois as jour_debut, dernier_jour + 1 as jour_fin, 'contract' as motif, motif_detail('contract') as detail
from int_coverage
anti join contrats using (pdl)
where mois = month and (first_day < last_day or is_billed or donnee <> 'index');
