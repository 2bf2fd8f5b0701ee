-- Rules that the JSON and CSV forms of R64 share.

create macro r64_grille(libelle, id_calendrier) as case
    when libelle in ('Distributeur', 'Fournisseur', 'totalisateur') then lower(libelle)
    when libelle ilike '%distrib%' or libelle = 'D' then 'distributeur'
    when libelle ilike '%fourn%' or libelle = 'F' then 'fournisseur'
    when id_calendrier like 'D%' then 'distributeur'
    when id_calendrier like 'F%' then 'fournisseur'
    when id_calendrier is null and (libelle is null or libelle ilike '%total%') then 'totalisateur'
end;

-- The quantity and the calendars that flux_r64 takes. CASE spares the usual
-- spelling the cost of the other test, which OR would not.
create macro is_consumption(metier, physique) as
    case when metier = 'CONS' and physique = 'EA' then true else as_code(metier) = 'CONS' and as_code(physique) = 'EA' end;

create macro r64_compatible(id_calendrier, libelle) as
    case when id_calendrier in ('DI000001', 'DI000002', 'DI000003') then true else contains(lower(libelle), 'distributeur') end;

create macro r64_plain(point, d) as case when point.d = d and point.iv = '0' then plain_integer(point.v) end;

-- One row per value in some rows of stg_r64_packed.
create macro r64_unpacked(rows) as table
with labelled as (
    select
        _document_id, entry, pdl, date_releve, entry_labels,
        packed_field(label, 1) as etape_metier,
        packed_field(label, 2) as contexte_releve,
        packed_field(label, 3) as type_releve,
        packed_field(label, 4) as motif_releve,
        as_code(packed_field(label, 5)) as grandeur_metier,
        as_code(packed_field(label, 6)) as grandeur_physique,
        packed_field(label, 7) as unite_source,
        calendriers, cadrans, valeurs, vraisemblances
    from (select *, packed_fields(labels) as label from query_table(rows))
),

dials as (
    select
        * exclude (calendriers, cadrans, valeurs, vraisemblances),
        unnest(packed_items(calendriers)) as calendrier, unnest(packed_items(cadrans)) as classe,
        unnest(valeurs) as valeur_source, unnest(vraisemblances) as doubt
    from labelled
)

select
    * exclude (calendrier, classe, calendar, dial, doubt),
    packed_field(calendar, 1) as grille,
    packed_field(calendar, 2) as id_calendrier,
    entry_labels is not null and suffix(calendrier, chr(31) || '1') as compatible,
    packed_field(dial, 1) as classe_temporelle,
    packed_field(dial, 2) as cadran,
    if(doubt is null, 0, doubt.flag) as vraisemblance
from (select *, packed_fields(calendrier) as calendar, packed_fields(classe) as dial from dials)
where doubt is null or doubt.sent;
