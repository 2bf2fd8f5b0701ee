-- A digest of the built-in models that made the tables: empty if none has been made.
alter table flux_private.format add column built_by varchar default '';
-- The digest of a log that must not be replayed onto this file, or `any`.
alter table flux_private.format add column stale_log varchar default '';
update flux_private.format set built_by = '?' where exists (from flux_private.models);

alter table flux_private.models add column comments varchar;    -- a digest of them
alter table flux_private.models add column columns varchar[];
alter table flux_private.models add column rows bigint;
alter table flux_private.models add column version bigint;      -- rises when its rows change
alter table flux_private.models add column seen varchar;        -- the versions of its inputs that it reflects

alter table flux_private.faults rename to bad_values;

-- A local file's ctime, which no copy can preserve.
alter table flux_private.archives add column changed_at timestamptz;
-- The id under which its bytes are in the parts of the family _kept, if it could not be read.
alter table flux_private.archives add column kept varchar;

-- Whether the document is only the beginning of another of its name; NULL until they are compared.
alter table flux_private.deliveries add column unfinished boolean;
-- Whether its last line has no end.
alter table flux_private.deliveries add column open_ended boolean;

-- What `flux forget` has removed, as digests of a file's name and a document's id.
create table flux_private.forgotten (digest varchar not null);

-- What `flux audit --ack` has settled. A finding that groups anomalies has an item for each.
create table flux_private.acknowledgements (
    id varchar not null,
    item varchar not null,
    acknowledged_at timestamptz not null
);

-- What the last build of each model found.
create table flux_private.failed_checks (
    model varchar not null,
    text varchar not null,
    blocking boolean not null
);

-- What the layouts of a family's documents were found with: a digest of its declared columns.
create table flux_private.layouts (
    family varchar not null,
    declaration varchar not null
);

-- The figures of each month at each closing. A closing also has a row with no days for each
-- meter that it was made for, or one with no meter if it was for all.
create table flux_private.closings (
    mois date not null,
    date_cloture timestamptz not null,
    pdl varchar,
    ref_situation_contractuelle varchar,
    jour_debut date,
    jour_fin date,
    puissance_souscrite_kva double,
    formule_tarifaire_acheminement varchar,
    grille varchar,
    classe_temporelle varchar,
    energie_wh decimal(18, 3),
    energie_fournie_wh decimal(18, 3),
    qualite varchar
);

-- One row per document. It has the names of its earliest delivery, and its place in the total
-- order by both its earliest and its latest. It is superseded once another document has come
-- later under each of its names, if these are in one of Enedis's forms.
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
    bool_and(if(followed, regexp_matches(member, '(?i)^[^_]+_[CFRX]\d+[AB]?_.*_\d{5,14}[_.]'), false)) as superseded
from named
group by document_id;
