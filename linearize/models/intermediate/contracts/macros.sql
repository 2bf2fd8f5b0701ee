create macro is_entry(event) as list_contains(['MES', 'PMES', 'CFNE'], event) is true;

create macro is_exit(event) as list_contains(['RES', 'CFNS'], event) is true;

-- X12 follows the cases that the supplier opened, X13 those opened by others.
create macro case_origin(code) as
    case when contains(code, 'X12') then 'initiee' when contains(code, 'X13') then 'recue' end;
