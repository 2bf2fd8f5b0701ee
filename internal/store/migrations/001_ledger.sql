create schema flux_private;
create schema flux_raw;
create schema flux_staging;
create schema flux_enedis;
create schema flux_user;

create table flux_private.format (version integer not null);

-- One row per file met at a source, and per content that it has had.
create table flux_private.archives (
    name varchar not null,      -- base name
    location varchar not null,  -- path or URL, without secrets
    size bigint not null,
    modified_at timestamptz,
    status varchar not null,    -- landed, rejected, ignored, or unknown (nothing in it is a known flux)
    flux varchar,               -- exact code, from the content or else the name
    published_at timestamptz,
    sequence_key varchar,       -- NULL if the flux has no sequence or the name breaks its grammar
    sequence bigint,
    part integer,               -- "part of parts", where the name counts archives
    parts integer,
    name_known boolean not null,
    cause varchar,              -- why it was rejected or left out
    hint varchar,
    seen_at timestamptz not null,
    -- Where a file, or some member of it, was left out: a digest of the flux
    -- that were known then. The file is looked at again when they change.
    left_out_under varchar
);

-- One row each time a document arrives. Rows are only ever added.
create table flux_private.deliveries (
    change bigint not null,     -- grows with each commit of the lander
    document_id varchar not null,
    family varchar not null,    -- the <flux> of raw_<flux>
    flux_type varchar not null,
    archive varchar not null,   -- base name; for a bare document, its own
    location varchar not null,
    member varchar not null,
    modified_at timestamptz,
    published_at timestamptz,
    sequence bigint,
    part integer,               -- "part of parts", where the member's name has them
    parts integer,
    entries bigint not null,    -- occurrences of the flux's repeating element
    landed_at timestamptz not null
);

-- The tables behind the raw views, each bounded in bytes.
create table flux_private.parts (
    name varchar not null,
    family varchar not null,
    bytes bigint not null,
    change bigint not null      -- greatest _change of its rows
);

-- Every element path that a flux has shown, with a document that holds it.
create table flux_private.elements (
    family varchar not null,
    path varchar not null,
    document_id varchar not null
);

-- What each table was last built from.
create table flux_private.models (
    name varchar not null,
    schema_name varchar not null,
    kind varchar not null,
    key varchar[] not null,
    inputs varchar[] not null,
    families varchar[] not null,
    fingerprint varchar not null,
    built_through bigint not null   -- greatest deliveries.change that it reflects
);

-- Values that a model could not convert.
create table flux_private.faults (
    model varchar not null,
    _document_id varchar not null,
    pdl varchar,
    detail varchar not null
);

-- One row per `flux run`.
create table flux_private.runs (
    started_at timestamptz not null,
    finished_at timestamptz not null,
    trigger varchar not null,   -- command, start, schedule or drop
    exit_code integer not null,
    archives bigint not null,   -- landed by this run
    documents bigint not null,
    rejected bigint not null,
    message varchar             -- the first failure
);

-- One row per document. It has the names of its earliest delivery, and its
-- place in the total order by both its earliest and its latest.
create view flux_private.documents as
with ranked as (
    select *, row_number() over (
        order by published_at nulls first, sequence nulls first, document_id, archive, member
    )::integer as delivery_rank
    from flux_private.deliveries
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
    max(delivery_rank) as last_rank
from ranked
group by document_id;
