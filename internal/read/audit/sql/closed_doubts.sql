-- Each contract that is closed, and has since gained a doubt that nobody has accepted.
select
    null, format('{}: contract {} of {} is closed, and is now in doubt: {}', strftime(mois, '%Y-%m'), contrat, pdl,
        array_to_string(open_doubts, ', ')),
    format('what was billed stays; `flux trace {}` shows why, and a closing takes it once mended or accepted', pdl),
    date_cloture
from flux_staging.int_unsettled
where is_closed and len(open_doubts) > 0
order by mois, pdl, contrat
