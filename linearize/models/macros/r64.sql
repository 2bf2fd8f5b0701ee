-- Rules that the JSON and CSV forms of R64 share.

create macro r64_grille(libelle, id_calendrier) as case
    when libelle in ('Distributeur', 'Fournisseur', 'totalisateur') then lower(libelle)
    when libelle ilike '%distrib%' or libelle = 'D' then 'distributeur'
    when libelle ilike '%fourn%' or libelle = 'F' then 'fournisseur'
    when id_calendrier like 'D%' then 'distributeur'
    when id_calendrier like 'F%' then 'fournisseur'
    when id_calendrier is null and (libelle is null or libelle ilike '%total%') then 'totalisateur'
end;

-- Whether flux_r64 takes the values of a calendar.
create macro r64_compatible(grandeur_metier, grandeur_physique, id_calendrier, libelle_calendrier) as
    grandeur_metier = 'CONS' and grandeur_physique = 'EA'
    and (id_calendrier in ('DI000001', 'DI000002', 'DI000003') or contains(lower(libelle_calendrier), 'distributeur'));

-- The labels that stg_r64_packed joins with the unit separator, as a list.
create macro r64_labels(packed) as list_transform(string_split(packed, chr(31)), lambda label: nullif(label, ''));
