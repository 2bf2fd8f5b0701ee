-- One row per daily reading of an R151, with the dials of both grids and the day's peak.
--
-- kind: document
-- by: pdl
-- days: day_named, jour
with parsed as (
    select _document_id, _first_position, from_json(sound_dates(content, _layout), '{
        "En_Tete_Flux": [{"Unite_Mesure_Index": "VARCHAR", "Unite_Mesure_Puissance": "VARCHAR"}],
        "PRM": [{"Id_PRM": "VARCHAR", "Donnees_Releve": [{
            "Date_Releve": "VARCHAR", "Id_Calendrier_Fournisseur": "VARCHAR", "Id_Calendrier_Distributeur": "VARCHAR",
            "Id_Affaire": "VARCHAR", "Puissance_Maximale": [{"Valeur": "VARCHAR"}],
            "Classe_Temporelle_Distributeur": [{
                "Id_Classe_Temporelle": "VARCHAR", "Rang_Cadran": "VARCHAR", "Valeur": "VARCHAR",
                "Indice_Vraisemblance": "VARCHAR"
            }],
            "Classe_Temporelle": [{
                "Id_Classe_Temporelle": "VARCHAR", "Rang_Cadran": "VARCHAR", "Valeur": "VARCHAR",
                "Indice_Vraisemblance": "VARCHAR"
            }]
        }]}]
    }') as document
    from raw_r151
),

prms as (
    select
        _document_id,
        document.En_Tete_Flux[1].Unite_Mesure_Index as unite_source, unit_factor(unite_source) as factor,
        document.En_Tete_Flux[1].Unite_Mesure_Puissance as unite_puissance,
        unnest(document.PRM) as prm, _first_position - 1 + generate_subscripts(document.PRM, 1) as entry
    from parsed
),

readings as (
    select
        * exclude (prm), prm.Id_PRM as pdl,
        unnest(prm.Donnees_Releve) as releve, generate_subscripts(prm.Donnees_Releve, 1) as reading
    from prms
),

typed as (
    select
        * exclude (releve), releve.Date_Releve as date_as_written, as_day(date_as_written) as jour,
        releve.Id_Calendrier_Distributeur as distributeur, releve.Id_Calendrier_Fournisseur as fournisseur,
        releve.Id_Affaire as id_affaire, releve.Puissance_Maximale[1].Valeur as peak, as_decimal(peak) as puissance_max,
        coalesce(len(releve.Classe_Temporelle_Distributeur), 0) as first_grid,
        list_concat(releve.Classe_Temporelle_Distributeur, releve.Classe_Temporelle) as sent
    from readings
),

converted as (
    select *, case
        when list_count(plain) = len(plain) then list_transform(sent, lambda c, i: dial(
            if(i <= first_grid, 'distributeur', 'fournisseur'), if(i <= first_grid, distributeur, fournisseur),
            c.Id_Classe_Temporelle, c.Rang_Cadran, plain[i], factor, 0, i <= first_grid
        ))
        else list_transform(sent, lambda c, i: dial(
            if(i <= first_grid, 'distributeur', 'fournisseur'), if(i <= first_grid, distributeur, fournisseur),
            c.Id_Classe_Temporelle, c.Rang_Cadran, as_decimal(c.Valeur), factor, as_flag(c.Indice_Vraisemblance),
            i <= first_grid
        ))
    end as dials
    from (select *, [plain_index(c.Valeur, c.Indice_Vraisemblance) for c in sent] as plain from typed)
),

staged as (
    select
        _document_id, entry, reading, pdl, jour as day_named, r151_instant(jour) as date_releve,
        null::varchar as type_releve, 'CONS' as grandeur_metier, 'EA' as grandeur_physique,
        nullif(date_as_written, jour::varchar) as date_as_written,
        distributeur as id_calendrier_distributeur, fournisseur as id_calendrier_fournisseur, id_affaire,
        unite_source, dials, unite_puissance, puissance_max,
        faults(
            bad_pdl('Id_PRM', pdl), needed('Date_Releve', date_as_written, jour),
            bad('Puissance_Maximale', peak, puissance_max), bad('Unite_Mesure_Index', unite_source, factor),
            case when puissance_max is not null then
                bad('Unite_Mesure_Puissance', unite_puissance, base_unit(unite_puissance))
            end,
            case when list_count(plain) < len(plain) then joined(list_transform(sent, lambda c, i: faults(
                bad('Valeur', c.Valeur, as_sent(dials[i])),
                bad('Indice_Vraisemblance', c.Indice_Vraisemblance, dials[i].vraisemblance)
            )), '; ') end
        ) as _fault
    from converted
)

select * from described_readings(staged)
