-- One row per period of each source of energies, on its best grid.
--
-- kind: view
-- by: pdl
with grids as (
    select
        pdl, source, debut, fin, grid_rank(grille) as grid,
        try_cast(sum(valeur) as decimal(18, 3)) as energie_wh,
        if(bool_and(coalesce(nature, 'estimé') in ('réel', 'corrigé', 'régularisé')), 'réel', 'estimé') as qualite,
        if(bool_and(unite_source = 'Wh'), 0, 1000 * count(*))::double as margin_wh,
        bool_or(nature = 'régularisé') as makes_up,
        max(_document_id) as _document_id
    from energies
    where grandeur_metier = 'CONS' and grandeur_physique = 'EA' and debut < fin
    group by pdl, source, debut, fin, grille
    having count(valeur) = count(*) and bool_and(unite = 'Wh')
)

select *, instant_quarter(debut) as quarter_debut, instant_quarter(fin) as quarter_fin
from grids
qualify row_number() over (partition by pdl, source, debut, fin order by grid nulls last, energie_wh) = 1
