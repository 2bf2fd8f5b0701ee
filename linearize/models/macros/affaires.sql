-- X12 follows the cases that the supplier opened, X13 those opened by others.
create macro case_origin(code) as case when contains(code, 'X12') then 'initiee' when contains(code, 'X13') then 'recue' end;
