-- The indexes that consumption is made from. `lecture` is shared by the dials of
-- one reading of a meter. A dial with no class that stands at zero is unused.
--
-- kind: view
-- by: pdl
select
    pdl, source, date_releve, cote,
    hash(source, date_releve, contexte_releve, type_releve, motif_releve, id_releve, cote) as lecture,
    coalesce(type_releve <> 'AQ', false) as occasional,
    grid_rank(grille) as grid,
    case when grille <> 'totalisateur' then coalesce(upper(classe_temporelle), cadran) end as classe_temporelle,
    cadran,
    case when id_calendrier not in ('D', 'F', 'INCONNU') then hash(id_calendrier) end as calendar,
    valeur, unite_source, vraisemblance, nature, motif_releve, num_compteur, coefficient,
    case when passage_a_zero and nb_chiffres <= 11 then in_base_unit((10 ** nb_chiffres)::bigint, unite_source) end as turn,
    _document_id
from mesures_index
where grandeur_metier = 'CONS' and grandeur_physique = 'EA' and grille is not null
    and coalesce(unite, 'Wh') = 'Wh'
    and (source <> 'flux_R17' or cadran is distinct from 'forfait')
    and (classe_temporelle is not null or grille = 'totalisateur' or valeur is distinct from 0)
