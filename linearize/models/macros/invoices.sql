-- Rules that F15 and F12 share.

-- Quantities and unit prices have more decimals than amounts. NULL rather than rounded.
create macro as_quantity(text) as case
    when regexp_full_match(replace(text, ',', '.'), '[+-]?(\d+\.?|\d*\.\d{1,5}0*)') then try_cast(replace(text, ',', '.') as decimal(18, 5))
end;

create macro as_price(text) as case
    when regexp_full_match(replace(text, ',', '.'), '[+-]?(\d+\.?|\d*\.\d{1,6}0*)') then try_cast(replace(text, ',', '.') as decimal(18, 6))
end;

-- One spelling for 20, 20.00 and 20.000, so that lines group by rate.
create macro vat_rate(text) as case when contains(text, '.') then rtrim(rtrim(text, '0'), '.') else text end;

-- Only an invoice's header (_FA) has this element. Looking for it costs far less than a parse.
create macro is_invoice_header(content) as contains(content::varchar, '"Fin_Message"');
