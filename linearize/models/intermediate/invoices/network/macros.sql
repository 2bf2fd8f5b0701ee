-- The outcome of a check. `doubt` says why it cannot be made, `differs` whether it fails, and `euros` what that costs.
create macro verdict(controle, attendu, facture, doubt, differs, euros, detail) as {
    'controle': controle, 'attendu': try_cast(attendu as decimal(18, 6)),
    'facture': try_cast(facture as decimal(18, 6)),
    'ecart_ht': case when doubt is null then try_cast(if(differs, euros, 0) as decimal(18, 2)) end,
    'statut': case when doubt is not null then 'non vérifié' when differs then 'écart' else 'conforme' end,
    'detail': coalesce(doubt, if(differs, detail, null))::varchar
};

-- Whether 29 February may count in the year of a day: in its civil year, or in its tariff year, which starts in August.
create macro may_be_leap(day) as year(day) % 4 = 0 or year(day + 153) % 4 = 0;

-- F12 names no contract, so its lines are those of whoever holds the site.
create macro same_contract(one, other) as coalesce(one = other, true);
