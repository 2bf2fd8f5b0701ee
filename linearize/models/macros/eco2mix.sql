-- ODRÉ's ways of saying that a measure is not available.
create macro eco2mix_measure(text) as case when upper(text) not in ('ND', '-') then text end;
