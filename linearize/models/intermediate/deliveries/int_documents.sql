-- One row per document, with the number by which large tables name it.
--
-- key: document
select distinct document_number(document_id) as document, document_id as _document_id from deliveries
