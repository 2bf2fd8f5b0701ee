-- One spelling for 20, 20.00 and 20.000, so that lines group by rate.
create macro vat_rate(text) as case when contains(text, '.') then rtrim(rtrim(text, '0'), '.') else text end;

-- From schema 4.0.3 a line says in words what earlier ones put in the place of its rate.
create macro vat_treatment(rate, label) as case
    when label ilike 'hors champ%' then 'NS'
    when label ilike 'exempt%' then 'EXONERE'
    when label ilike '%intracommunautaire' then 'TVA UE'
    when label ilike '%extracommunautaire' then 'TVA EX'
    else coalesce(rate, label)
end;
