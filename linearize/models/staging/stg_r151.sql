-- One row per daily reading of an R151, with the dials of the distributor's grid,
-- then the supplier's. Storing a text costs more than parsing it, so the labels
-- are packed; stg_r151_readings unpacks them.
--
-- kind: document
with documents_read as (
    select _document_id, _first_position, from_json(without_separators(content), '{
        "En_Tete_Flux": [{"Unite_Mesure_Index": "VARCHAR", "Unite_Mesure_Puissance": "VARCHAR"}],
        "PRM": [{
            "Id_PRM": "VARCHAR",
            "Donnees_Releve": [{
                "Date_Releve": "VARCHAR", "Id_Calendrier_Fournisseur": "VARCHAR", "Id_Calendrier_Distributeur": "VARCHAR", "Id_Affaire": "VARCHAR",
                "Classe_Temporelle_Distributeur": [{"Id_Classe_Temporelle": "VARCHAR", "Rang_Cadran": "VARCHAR", "Valeur": "VARCHAR", "Indice_Vraisemblance": "VARCHAR"}],
                "Classe_Temporelle": [{"Id_Classe_Temporelle": "VARCHAR", "Rang_Cadran": "VARCHAR", "Valeur": "VARCHAR", "Indice_Vraisemblance": "VARCHAR"}],
                "Puissance_Maximale": [{"Valeur": "VARCHAR"}]
            }]
        }]
    }') as document
    from raw_r151
),

prms as (
    select
        _document_id,
        document.En_Tete_Flux[1].Unite_Mesure_Index as unite_index,
        document.En_Tete_Flux[1].Unite_Mesure_Puissance as unite_puissance,
        unnest(document.PRM) as prm,
        _first_position - 1 + generate_subscripts(document.PRM, 1) as entry
    from documents_read
),

readings as (
    select * exclude (prm), prm.Id_PRM as pdl, unnest(prm.Donnees_Releve) as releve, generate_subscripts(prm.Donnees_Releve, 1) as reading
    from prms
),

plain as (
    select *, list_transform(classes, lambda c: case when c.Indice_Vraisemblance = '0' then plain_integer(c.Valeur) end) as plain_values
    from (select *, list_concat(releve.Classe_Temporelle_Distributeur, releve.Classe_Temporelle) as classes from readings)
),

-- `vraisemblances` is NULL where each dial has a plain value and the flag 0.
typed as (
    select
        *,
        as_day(releve.Date_Releve) as jour,
        as_decimal(releve.Puissance_Maximale[1].Valeur) as puissance_max,
        case when is_plain then plain_values::decimal(18, 3)[] else list_transform(classes, lambda c: as_decimal(c.Valeur)) end as valeurs,
        case when not is_plain then list_transform(classes, lambda c: as_flag(c.Indice_Vraisemblance)) end as vraisemblances
    from (select *, list_count(plain_values) = len(classes) as is_plain from plain)
)

select
    _document_id, entry, reading, pdl, jour,
    midnight(jour + 1) as date_releve,
    pack(releve.Date_Releve, pack(releve.Id_Calendrier_Distributeur, releve.Id_Calendrier_Fournisseur, unite_index, unite_puissance)) as labels,
    releve.Id_Affaire as id_affaire,
    puissance_max,
    coalesce(len(releve.Classe_Temporelle_Distributeur), 0) as distributeur_dials,
    list_aggregate(list_transform(classes, lambda c: pack(c.Id_Classe_Temporelle, c.Rang_Cadran)), 'string_agg', chr(30)) as cadrans,
    valeurs, vraisemblances,
    faults(
        needed('Id_PRM', pdl, pdl),
        needed('Date_Releve', releve.Date_Releve, jour),
        bad('Puissance_Maximale', releve.Puissance_Maximale[1].Valeur, puissance_max),
        bad('Unite_Mesure_Index', unite_index, base_unit(unite_index)),
        case when puissance_max is not null then bad('Unite_Mesure_Puissance', unite_puissance, base_unit(unite_puissance)) end,
        case when not is_plain then list_aggregate(list_transform(list_zip(classes, valeurs, vraisemblances), lambda dial: faults(
            bad('Valeur', dial[1].Valeur, dial[2]), bad('Indice_Vraisemblance', dial[1].Indice_Vraisemblance, dial[3])
        )), 'string_agg', '; ') end
    ) as _fault
from typed
