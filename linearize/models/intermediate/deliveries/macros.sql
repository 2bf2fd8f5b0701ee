-- The datasets that come with flux. New content under the name of one of their files replaces the old.
create macro user_families() as ['turpe', 'taxes', 'ecartes'];

-- The first 60 bits of its id, which cost an eighth of the text to store.
create macro document_number(id) as ('0x' || id[:15])::bigint;
