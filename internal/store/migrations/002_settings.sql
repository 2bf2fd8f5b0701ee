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
