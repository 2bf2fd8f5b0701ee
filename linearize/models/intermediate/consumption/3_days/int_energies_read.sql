-- One row per consumed energy, grid and class that is not a difference of indexes: those of `energies`, and each
-- day of load curve. `motif` is why one is left out.
--
-- kind: step
-- column grandeur_physique: EA, or EAALLO for the share that the supplier gave.
-- column with_eve: It is the hours of a day before an event, which are billed with the day before.
-- column jour: The day of its reading, or its own if it is a daily one.
-- column is_rounded: It is in whole kWh.
with sent as (
    select
        pdl, source, grandeur_physique, as_grid(coalesce(grille, 'totalisateur')) as grille, id_calendrier,
        class_name(classe_temporelle) as classe, debut, fin,
        valeur as energie_wh, index_debut as index_debut_wh, index_fin as index_fin_wh,
        as_nature(coalesce(nature, 'estimé')) as nature,
        as_quality(if(is_estimate(nature), 'estimé', 'réel')) as qualite,
        valeur % 1000 = 0 and (unite_source <> 'Wh' or source = 'flux_R67') as is_rounded,
        _is_rectified as is_rectified, _has_forfait as has_forfait, false as is_curve, _document_id
    from energies
    where grandeur_metier = 'CONS' and grandeur_physique in ('EA', 'EAALLO') and debut < fin
    qualify bool_and(valeur is not null and unite = 'Wh') over (partition by pdl, source, debut, fin, grille)
    union all by name
    select
        pdl, source, 'EA' as grandeur_physique, as_grid('totalisateur') as grille,
        midnight(jour) as debut, midnight(jour + 1) as fin, energie_wh,
        as_quality(case when not is_whole then 'incomplet' when worst = 4 then 'douteux' when worst = 3 then 'estimé'
            else 'réel' end) as qualite,
        false as is_rounded, true as is_curve, _document_id
    from int_half_hours
    where grandeur_metier = 'CONS' and energie_wh is not null
),

dated as (
    select
        sent.*, rank as source_rank, is_billed,
        hash(pdl, source, is_curve, debut, fin, grille) as measure,
        day_opened(debut) as jour_debut, day_opened(fin) as jour_fin,
        jour_debut = jour_fin as with_eve,
        if(is_daily, jour_debut, jour_fin) as jour
    from sent
    join int_sources using (source)
),

by_a_person as (
    select measure, min(motif) as motif
    from dated
    join int_set_aside as aside on aside.pdl = dated.pdl
        and jour >= aside.jour_debut and jour < aside.jour_fin and coalesce(aside.source = dated.source, true)
    group by measure
)

select
    measure, pdl, source, source_rank, is_billed, is_curve, grandeur_physique, grille, id_calendrier, classe,
    debut, fin, jour_debut, jour_fin, with_eve, jour,
    energie_wh, index_debut_wh, index_fin_wh, nature, qualite, is_rounded,
    is_rectified is true as is_rectified, has_forfait is true as has_forfait,
    document_number(_document_id) as document,
    case
        when is_misdated_energy(jour_debut, jour_fin, published_at, landed_at) then misdated()
        else by_a_person.motif
    end as motif
from dated
left join documents using (_document_id)
left join by_a_person using (measure)
