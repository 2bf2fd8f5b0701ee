-- Whether a reading shows the dials of one side of a change rather than the other's: by its classes and its calendar
-- or, where the two sides share these, by an index that is ten times nearer.
create macro looks_like(reading, side, other) as case
    when side.classes <> other.classes then reading.classes = side.classes
    when side.id_calendrier <> other.id_calendrier then reading.id_calendrier = side.id_calendrier
    else 10 * abs(reading.total_wh - side.total_wh) + 10_000 < abs(reading.total_wh - other.total_wh)
end;

-- What a reading is to its day. Those of one instant follow each other in this order.
create macro as_role(text) as text::enum('midnight', 'daytime', 'avant', 'apres');

-- Consumption, and the other quantities that only ever add up. NULL for any other.
create macro as_grandeur(text) as try_cast(text as enum(
    'CONS EA', 'CONS ER', 'CONS ERI', 'CONS ERC', 'CONS ERN', 'PROD EA', 'PROD ER', 'PROD ERI', 'PROD ERC', 'PROD ERN'
));
