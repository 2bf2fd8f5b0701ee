-- The kWh of each energy line against the R15 readings that its block names or, failing these, the consumption of its
-- days. The lines of one class in a block are judged together, and the last bears the difference.
--
-- kind: series
-- by: pdl
-- days: _first_day, _end_day
with blocks as (
    select
        pdl, num_facture, num_valorisation, type_facturation, composante, classe, sign, min(debut) as first,
        max(fin) as last, sum(quantite) as billed_kwh, count(*) as cuts,
        arg_max(ligne_id, (debut, ligne_id)) as last_line,
        list_distinct(flatten(list([trim(id) for id in string_split(ids_releve, ',')]))) as readings,
        list(struct_pack(date_facture, ligne_id, id_ev, debut, fin, due_price, _document_id)) as lines
    from int_network_lines
    where doubt is null and pdl is not null and classe is not null
    group by all
),

named as (
    select last_line, sum(valeur) / 1000 as named_kwh
    from blocks
    join energies on energies.pdl = blocks.pdl and source = 'flux_R15' and list_contains(readings, id_releve)
        and grille = 'distributeur' and grandeur_metier = 'CONS' and upper(classe_temporelle) = classe
        and grandeur_physique = case composante
            when 'energie' then 'EA' when 'energie_autoproduite' then 'EAAUTO' else 'EAALLO'
        end
        and paris_day(fin) > first and paris_day(_since) < last
    group by last_line, readings, first, last
    -- They must cover those days, give or take the one on which they were made.
    having (day_opened(min(debut)) > first + 1) is not true and day_opened(max(fin)) >= last - 1
),

cancelled as (
    select distinct last_line, true as is_cancelled
    from blocks
    join stg_r15 on stg_r15.pdl = blocks.pdl and list_contains(readings, id_releve)
        and upper(statut_releve) <> 'INITIAL'
        and paris_day(fin) between first + 1 and last
),

intervals as (
    select
        last_line, first, last, jour_debut, jour_borne, qualite,
        list_sum([c.energie_wh for c in classes if c.grille = 'distributeur' and c.classe_temporelle = classe]) / 1000
            as kwh
    from (select * from blocks anti join named using (last_line) where composante = 'energie') as blocks
    join int_consumption as read on read.pdl = blocks.pdl and jour_facture >= first and jour_facture < last
        and jour_borne <= last
),

-- Whether the last day is billed is not known, so either will do.
measured as (
    select
        last_line, sum(kwh) as measured_kwh, max(jour_borne) < last as lacks_last_day,
        case when bool_or(jour_borne = last - 1) then sum(kwh) filter (jour_borne < last) end as without_last_day
    from intervals
    group by last_line, first, last
    having bool_and(qualite = 'réel' and kwh is not null) and sum(jour_borne - jour_debut) >= last - first - 1
        and min(jour_debut) = first and sum(jour_borne - jour_debut) = max(jour_borne) - first
),

-- A credit or a cancellation is compared by its size.
compared as (
    select
        *, coalesce(named_kwh, if(abs(without_last_day - billed_kwh) <= cuts, without_last_day, measured_kwh)) as kwh,
        if(sign < 0 or type_facturation = 'ANNUL', abs(kwh), kwh) as expected_kwh, billed_kwh - expected_kwh as excess,
        unnest(lines) as line
    from blocks
    left join named using (last_line)
    left join measured using (last_line)
    left join cancelled using (last_line)
)

select
    pdl, num_facture, line.date_facture, line.ligne_id, line.id_ev, line.debut, line.fin, line._document_id,
    first - 1 as _first_day, last as _end_day,
    unnest(verdict(
        'energie', expected_kwh, billed_kwh,
        case
            when is_cancelled and (named_kwh is null or type_facturation is distinct from 'RECT')
                then 'its reading has been cancelled or corrected'
            when expected_kwh is null then 'no sound reading covers its days'
            -- One day may well use three times the mean.
            when lacks_last_day and excess > cuts and excess <= cuts + 3 * expected_kwh / (last - first)
                then 'no reading closes its last day'
            when line.ligne_id <> last_line and abs(excess) > cuts - if(named_kwh is null, 0, 0.5)
                then 'a later line of its class bears the difference'
        end,
        abs(excess) > cuts - if(named_kwh is null, 0, 0.5), sign * excess * line.due_price,
        'the kWh are not those of ' || if(named_kwh is null, 'the indexes', 'the R15 readings that it names')
    ))
from compared
