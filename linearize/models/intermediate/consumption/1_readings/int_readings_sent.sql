-- One row per reading in force of a quantity that adds up, from any flux but R17, with its dials in a list.
--
-- kind: step
-- column jour: The day that it opens or falls in.
-- column cote: avant or apres, if it was taken for an event.
-- column dial_set: The same for the readings of a meter, month and flux that list the same dials.
-- column rollover_wh: What a dial adds by going past zero, if the reading says that one has.
with scattered as (
    select
        pdl, grandeur_metier, grandeur_physique, source, date_releve, jour, coalesce(cote, cote_deduit) as cote,
        null as contexte_releve, type_releve, motif_releve, id_releve, unite_source, nature, is_rectified, meter,
        coefficient, _document_id,
        case when passage_a_zero and nb_chiffres <= 11 then in_base_unit(10::bigint ** nb_chiffres, unite_source) end
            as rollover_wh,
        dial(grille, id_calendrier, classe_temporelle, cadran, valeur, 1, vraisemblance, false) as dial
    from (select *, null::integer as vraisemblance from int_index_values)
    union all by name
    select
        pdl, grandeur_metier, grandeur_physique, source, date_releve, jour, cote, contexte_releve, type_releve,
        motif_releve, unite_source, nature, _document_id, unnest(dials) as dial
    from int_index_readings
    where is_partial
),

gathered as (
    select
        pdl, grandeur_metier, grandeur_physique, source, date_releve, jour, cote, contexte_releve, type_releve,
        motif_releve, id_releve,
        max(unite_source) as unite_source,
        max(as_nature(coalesce(nature, 'estimé'))) as nature,
        bool_or(is_rectified) as is_rectified,
        max(meter) as meter,
        max(nullif(coefficient, 0)) as coefficient,
        max(rollover_wh)::bigint as rollover_wh,
        max(_document_id) as _document_id,
        list_sort(list(dial)) as dials
    from scattered
    group by all
),

readings as (
    select *, dial_set(dials) as dial_set from gathered
    union all by name
    select
        pdl, grandeur_metier, grandeur_physique, source, date_releve, jour, cote, contexte_releve, type_releve,
        motif_releve, unite_source, as_nature(nature) as nature, _document_id, dials, dial_set
    from int_index_readings
    where not is_partial
)

select
    hash(
        pdl, grandeur_metier, grandeur_physique, source, date_releve, cote, contexte_releve, type_releve, motif_releve,
        id_releve
    ) as reading,
    pdl, as_grandeur(grandeur_metier || ' ' || grandeur_physique) as grandeur, source, date_releve, jour,
    cote, contexte_releve, type_releve, motif_releve, nature,
    is_rectified is true as is_rectified,
    unit_factor(unite_source) > 1 is true as in_kwh,
    meter, coefficient, rollover_wh, dials,
    hash(pdl, month_of(jour), source, dial_set) as dial_set,
    _document_id
from readings
where jour is not null and grandeur is not null and readings.dial_set is not null
