-- One row per rate of tarifs_taxes. Its meter is not called `pdl`, since a model of one meter needs all the rows.
--
-- key: taxe, categorie, meter, debut
with given as (
    select taxe, categorie, debut, fin, taux, source, fiabilite, 0 as rank from int_taxes_published
    union all by name
    select
        taxe, pdl, debut, fin, taux, coalesce(source, member) as source, fiabilite, rank, member, entry, _document_id,
        -- An excise that names no category is that of all.
        unnest(case
            when taxe = 'cta' or pdl is not null then [null]
            when categorie is null then excise_categories()
            else [categorie]
        end) as categorie
    from stg_taxes
    join int_user_files using (_document_id)
    where _fault is null
),

rates as (
    select *, concat_ws('/', taxe, categorie, pdl) as scope, coalesce(fin, never()) as until from given
),

spans as (
    select scope, day, lead(day) over (partition by scope order by day) as next_day
    from (select distinct scope, unnest([debut, until]) as day from rates)
)

select
    taxe, categorie, pdl as meter, day as debut, nullif(next_day, never()) as fin, taux::decimal(18, 6) as taux,
    tax_unit(taxe) as unite, source, fiabilite, _document_id
from spans
join rates on rates.scope = spans.scope and rates.debut <= day and day < until
qualify row_number() over (partition by spans.scope, day order by rank desc, member desc, entry desc) = 1
