-- One row per daily reading of an R151, with the dials of both grids.
--
-- kind: document
with documents_read as (
    select _document_id, _first_position, from_json(content, '{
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

typed as (
    select
        *,
        as_day(releve.Date_Releve) as jour,
        as_decimal(releve.Puissance_Maximale[1].Valeur) as puissance_max,
        r151_dials(releve.Classe_Temporelle_Distributeur) as distributeur,
        r151_dials(releve.Classe_Temporelle) as fournisseur
    from readings
)

select
    _document_id, entry, reading, pdl, jour,
    midnight(jour + 1) as date_releve,
    releve.Date_Releve as date_as_written,
    releve.Id_Calendrier_Distributeur as id_calendrier_distributeur,
    releve.Id_Calendrier_Fournisseur as id_calendrier_fournisseur,
    releve.Id_Affaire as id_affaire,
    unite_index, unite_puissance, puissance_max, distributeur, fournisseur,
    faults(
        needed('Id_PRM', pdl, pdl),
        needed('Date_Releve', releve.Date_Releve, jour),
        bad('Puissance_Maximale', releve.Puissance_Maximale[1].Valeur, puissance_max),
        bad('Unite_Mesure_Index', unite_index, base_unit(unite_index)),
        case when puissance_max is not null then bad('Unite_Mesure_Puissance', unite_puissance, base_unit(unite_puissance)) end,
        r151_fault(releve.Classe_Temporelle_Distributeur, distributeur),
        r151_fault(releve.Classe_Temporelle, fournisseur)
    ) as _fault
from typed
