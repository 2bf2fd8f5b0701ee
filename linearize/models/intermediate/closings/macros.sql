create macro unaccepted(doubts, accepted) as
    [doubt for doubt in doubts if list_has_any(accepted, [doubt, 'all']) is not true];
