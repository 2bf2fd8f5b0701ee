-- One row per data line of an HDM. A file is a run of blocks: a line of names
-- and a line of values that describe the block, then one or more tables, each
-- under its own header. `content` says which kind of table a line is in.
--
-- kind: document
with parsed as (
    select
        _document_id, file_name, from_json(sound_dates(content, _layout), '{"lignes": [["VARCHAR"]]}').lignes as lignes
    from raw_hdm
),

lines as (
    select _document_id, file_name, unnest(lignes) as line, generate_subscripts(lignes, 1)::bigint as entry from parsed
),

-- Only a line with no date in it can be a header.
marked as (
    select
        *,
        case when not regexp_matches(line[1], '\d{4}') then fold_names(line) end as folded,
        list_has_any(folded, ['identifiant_prm', 'horodate', 'periode']) as is_header
    from lines
    where trim(array_to_string(line, '')) <> ''
),

placed as (
    select
        *,
        max(entry) filter (is_header) over so_far as header,
        max(entry) filter (list_contains(folded, 'identifiant_prm')) over so_far as block
    from marked
    window so_far as (partition by _document_id order by entry)
),

data_lines as (
    select
        placed._document_id, placed.file_name, placed.block, placed.header, placed.entry, placed.line,
        headers.folded as names
    from placed
    join placed as headers on headers._document_id = placed._document_id and headers.entry = placed.header
    where placed.entry > placed.header
),

descriptions as (
    select
        _document_id, block, entry as description,
        cell(line, names, 'identifiant_prm') as prm,
        cell(line, names, 'type_de_donnees') as type_donnees,
        cell(line, names, 'grandeur_metier') as metier,
        cell(line, names, 'grandeur_physique') as physique,
        cell(line, names, 'etape_metier') as etape,
        cell(line, names, 'unite') as unite_source,
        cell(line, names, 'pas_en_minutes') as pas
    from data_lines
    where header = block
    qualify entry = min(entry) over (partition by _document_id, block)
),

blocks as (
    select
        *, as_pdl(prm) as pdl, step_minutes(pas) as declared_minutes,
        case when metier ilike 'cons%' then 'CONS' when metier ilike 'prod%' then 'PROD' end as grandeur_metier,
        case
            when physique ilike '%maximale%' then 'PMA'
            when physique ilike '%inductive%' then 'ERI'
            when physique ilike '%capacitive%' then 'ERC'
            when physique ilike '% active%' then 'EA'
            when physique ilike 'tension%' then 'E'
        end as grandeur_physique,
        case when etape ilike '%brut%' then 'BRUT' when etape ilike '%corr%'
            then 'BEST' else upper(etape) end as etape_metier,
        case
            when type_donnees ilike 'courbe%' then 'courbe'
            when type_donnees ilike 'index%' then 'index'
            when type_donnees ilike 'puissance max%' then 'pmax'
        end as block_content
    from descriptions
)

select
    _document_id, file_name, block, entry, pdl, grandeur_metier, grandeur_physique, etape_metier, unite_source,
    declared_minutes, names, line,
    case
        when header = block then 'description'
        when list_contains(names, 'periode') then 'calendrier'
        else block_content
    end as content,
    'line ' || entry || ': ' || case
        when entry = description then faults(
            needed('Identifiant PRM', prm, pdl), needed('Type de donnees', type_donnees, block_content),
            needed('Grandeur physique', physique, grandeur_physique), bad('Grandeur metier', metier, grandeur_metier),
            bad('Pas en minutes', pas, declared_minutes)
        )
        when description is null then 'no line gives the meter of this block'
        when header = block then 'no header with a Horodate column comes before this line'
        when block_content in ('courbe', 'pmax') and not list_contains(names, 'valeur')
            then 'its header has no Valeur column'
    end as _fault
from data_lines
left join blocks using (_document_id, block)
