-- A dataset's tables are named after it, and read no other flux.
alter table flux_private.models add column is_dataset boolean;
update flux_private.models set is_dataset = schema_name = 'flux_user' and families = [name];

-- Every row that fails a check, as the last build of its model gave it.
create table flux_private.failed_rows (model varchar not null, rule varchar not null, content json not null);

-- One row per `flux forget` of a meter, or of old measures: the mark is then empty.
create table flux_private.erasures (numero integer not null, meter_mark varchar not null);

-- The last erasure before each tombstone. A document that has one and is still delivered was altered by an erasure.
create table flux_private.tombstones as
select
    digest,
    if(digest in (select sha256(archive || '/' || document_id) from flux_private.deliveries), -1, 0) as erasures
from flux_private.forgotten;
drop table flux_private.forgotten;
alter table flux_private.tombstones rename to forgotten;
insert into flux_private.erasures select distinct 0, '' from flux_private.forgotten where erasures < 0;

alter table flux_private.closings rename to format2_closings;

-- One row per closing. Rows are only ever added; one that is cancelled keeps its number and its figures.
create table flux_private.closings (
    mois date not null,
    numero integer not null,
    date_cloture timestamptz not null,
    date_annulation timestamptz,
    has_euros boolean not null
);

-- The doubts that a closing accepted: for a contract, for a meter or, with neither, for all.
create table flux_private.acceptances (
    mois date not null,
    numero integer not null,
    pdl varchar,
    contrat varchar,
    motif varchar not null
);

-- The rows of periodes that a closing recorded. A contract that had no period left has one row with no days.
create table flux_private.closed_periods (
    mois date not null,
    numero integer not null,
    pdl varchar not null,
    contrat varchar not null,
    ref_situation_contractuelle varchar,
    jour_debut date,
    jour_fin date,
    nb_jours integer,
    puissance_souscrite_kva double,
    puissances_par_classe varchar,
    formule_tarifaire_acheminement varchar,
    id_calendrier_distributeur varchar,
    id_calendrier_fournisseur varchar,
    num_compteur varchar,
    energie_wh decimal(18, 3),
    energie_fournie_wh decimal(18, 3),
    qualite varchar,
    grille_facturee varchar,
    motif varchar,
    turpe_fixe_eur decimal(18, 2),
    turpe_variable_eur decimal(18, 2),
    cta_eur decimal(18, 2),
    accise_eur decimal(18, 2)
);

-- Those of periodes_par_classe.
create table flux_private.closed_classes (
    mois date not null,
    numero integer not null,
    pdl varchar not null,
    contrat varchar not null,
    ref_situation_contractuelle varchar,
    jour_debut date not null,
    jour_fin date not null,
    grille varchar,
    id_calendrier varchar,
    classe_temporelle varchar,
    energie_wh decimal(18, 3),
    energie_fournie_wh decimal(18, 3),
    qualite varchar,
    index_debut_wh decimal(18, 3),
    date_releve_debut timestamptz,
    nature_debut varchar,
    source_debut varchar,
    index_fin_wh decimal(18, 3),
    date_releve_fin timestamptz,
    nature_fin varchar,
    source_fin varchar
);

-- What a closing added.
create table flux_private.closed_entries (
    mois date not null,
    numero integer not null,
    pdl varchar not null,
    contrat varchar not null,
    ref_situation_contractuelle varchar,
    poste varchar not null,
    classe_temporelle varchar,
    puissance_souscrite_kva double,
    puissances_par_classe varchar,
    formule_tarifaire_acheminement varchar,
    quantite decimal(18, 6),
    unite varchar,
    montant_ht decimal(18, 2)
);

-- The rest brings over the closings of format 2. Each had a row with no days for every meter that it was made for, or
-- one with no meter, and recorded all their periods, whatever their doubts.
insert into flux_private.closings
select mois, row_number() over (partition by mois order by date_cloture), date_cloture, null, false
from (select distinct mois, date_cloture from flux_private.format2_closings);

insert into flux_private.acceptances
select mois, numero, pdl, null, 'all'
from flux_private.format2_closings
join flux_private.closings using (mois, date_cloture)
where jour_debut is null;

-- What they did not record is taken from the period that has their first day.
create table flux_private.format2_figures as
select
    figures.*, numero, now.puissances_par_classe, now.id_calendrier_fournisseur,
    coalesce(figures.ref_situation_contractuelle, now.contrat, figures.pdl) as contrat
from flux_private.format2_closings as figures
join flux_private.closings using (mois, date_cloture)
left join flux_private.format2_periods as now
    on now.pdl = figures.pdl and figures.jour_debut >= now.jour_debut and figures.jour_debut < now.jour_fin
where figures.jour_debut is not null;

insert into flux_private.closed_classes by name
select
    mois, numero, pdl, contrat, ref_situation_contractuelle, jour_debut, jour_fin, grille, classe_temporelle,
    energie_wh, energie_fournie_wh, qualite
from flux_private.format2_figures
where grille is not null or energie_wh is not null;

insert into flux_private.closed_periods by name
with grids as (
    select
        mois, numero, pdl, contrat, ref_situation_contractuelle, jour_debut, jour_fin, puissance_souscrite_kva,
        puissances_par_classe, formule_tarifaire_acheminement, id_calendrier_fournisseur, grille,
        sum(energie_wh) as grid_wh, sum(energie_fournie_wh) as supplied_wh,
        max(qualite::enum('réel', 'proraté', 'estimé', 'douteux', 'incomplet', 'manquant', 'effacé')) as quality
    from flux_private.format2_figures
    group by all
)

select
    mois, numero, pdl, contrat, ref_situation_contractuelle, jour_debut, jour_fin,
    (jour_fin - jour_debut)::integer as nb_jours,
    puissance_souscrite_kva, puissances_par_classe, formule_tarifaire_acheminement, id_calendrier_fournisseur,
    arg_min_null(grid_wh, (quality = 'incomplet', grille)) as energie_wh,
    arg_min_null(supplied_wh, (quality = 'incomplet', grille)) as energie_fournie_wh,
    min(quality)::varchar as qualite,
    if(id_calendrier_fournisseur is null, arg_min_null(grille, (quality = 'incomplet', grille)), 'fournisseur')
        as grille_facturee,
    nullif(concat_ws(', ',
        case when qualite not in ('réel', 'proraté', 'effacé') then qualite end,
        case when puissance_souscrite_kva is null or formule_tarifaire_acheminement is null then 'terms' end,
        case when id_calendrier_fournisseur is not null and qualite not in ('incomplet', 'manquant')
            and bool_or(grille = 'fournisseur' and quality <> 'incomplet') is not true then 'grid' end,
        case when energie_wh is not null and energie_fournie_wh is null then 'self-consumption' end
    ), '') as motif
from grids
group by
    mois, numero, pdl, contrat, ref_situation_contractuelle, jour_debut, jour_fin, puissance_souscrite_kva,
    puissances_par_classe, formule_tarifaire_acheminement, id_calendrier_fournisseur;

-- A contract that a later closing of its meter does not have was cancelled.
insert into flux_private.closed_periods by name
select distinct earlier.mois, later.numero, earlier.pdl, earlier.contrat, ref_situation_contractuelle
from flux_private.closed_periods as earlier
join flux_private.acceptances as later
    on later.mois = earlier.mois and later.numero > earlier.numero and coalesce(later.pdl = earlier.pdl, true)
where (earlier.mois, later.numero, earlier.pdl, earlier.contrat)
    not in (select (mois, numero, pdl, contrat) from flux_private.closed_periods);

-- A closing adds its own figures, and takes back those of the contract's closing before.
insert into flux_private.closed_entries by name
with items as (
    select
        mois, numero, pdl, contrat, ref_situation_contractuelle, 'jours' as poste, puissance_souscrite_kva,
        puissances_par_classe, formule_tarifaire_acheminement, 'jour' as unite, nb_jours::decimal(18, 6) as whole
    from flux_private.closed_periods
    union all by name
    select
        mois, numero, pdl, contrat, periods.ref_situation_contractuelle, 'fourniture' as poste, classe_temporelle,
        'kWh' as unite, classes.energie_fournie_wh * 0.001 as whole
    from flux_private.closed_periods as periods
    join flux_private.closed_classes as classes using (mois, numero, pdl, contrat, jour_debut)
    where grille is not distinct from grille_facturee
),

successors as (
    select *, lead(numero) over (partition by mois, pdl, contrat order by numero) as successor
    from (select distinct mois, numero, pdl, contrat from flux_private.closed_periods)
)

select * exclude (whole), sum(whole) as quantite
from (
    select * from items
    union all
    select items.* replace (successor as numero, -whole as whole)
    from items
    join successors using (mois, numero, pdl, contrat)
    where successor is not null
)
group by all
having quantite <> 0;

drop table flux_private.format2_figures;
drop table flux_private.format2_periods;
drop table flux_private.format2_closings;

-- As in format 2, with last_landed_at, which orders the downloads that tell no time.
create or replace view flux_private.documents as
with ranked as (
    select *, row_number() over (
        order by published_at nulls first, sequence nulls first, document_id, archive, member
    )::integer as delivery_rank
    from flux_private.deliveries
),

named as (
    select
        *, delivery_rank < max(delivery_rank) filter (unfinished is not true) over (partition by family, member)
            as followed
    from ranked
)

select
    document_id as _document_id,
    arg_min(family, delivery_rank) as family,
    arg_min(flux_type, delivery_rank) as flux_type,
    arg_min(member, delivery_rank) as file_name,
    arg_min(archive, delivery_rank) as source_zip,
    arg_min_null(published_at, delivery_rank) as published_at,
    min(landed_at) as landed_at,
    max(entries) as entries,
    min(delivery_rank) as first_rank,
    max(delivery_rank) as last_rank,
    bool_and(if(followed, regexp_matches(member, '(?i)^[^_]+_[CFRX]\d+[AB]?_.*_\d{5,14}[_.]'), false)) as superseded,
    max(landed_at) as last_landed_at
from named
group by document_id;
