-- Set where a file, or some member of it, was left out: a digest of the flux
-- that were known then. The file is looked at again when they change.
alter table flux_private.archives add column left_out_under varchar;
