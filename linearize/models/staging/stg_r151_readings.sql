-- The rows of stg_r151, with their labels apart.
--
-- kind: view
-- by: pdl, date_releve
select
    * exclude (labels, label, cadrans, _fault),
    packed_field(label, 1) as date_as_written,
    packed_field(label, 2) as id_calendrier_distributeur,
    packed_field(label, 3) as id_calendrier_fournisseur,
    packed_field(label, 4) as unite_index,
    packed_field(label, 5) as unite_puissance,
    packed_items(cadrans) as cadrans
from (select *, packed_fields(labels) as label from stg_r151)
