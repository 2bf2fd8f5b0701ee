create macro bound_quality(bound) as
    as_quality(case when bound.is_flagged then 'douteux' when bound.is_estimated then 'estimé' else 'réel' end);
