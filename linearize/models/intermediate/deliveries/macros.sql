-- The datasets that come with flux. New content under the name of one of their files replaces the old.
create macro user_families() as ['turpe', 'taxes', 'ecartes'];

-- The first 60 bits of its id, which cost an eighth of the text to store.
create macro document_number(id) as ('0x' || id[:15])::bigint;

-- What orders two downloads that tell no time: the finer unit, then the one that reaches further, then the later run.
-- `finest` and `reach` are a document's least resolution and last measure, for one meter and quantity. It is NULL for
-- any other delivery, so sort by it `desc nulls first`, then by last_rank.
create macro download_rank(finest, reach, published_at, last_landed_at) as
    case when reach is not null and published_at is null then (-finest, reach, last_landed_at) end;
