# What the common modules say and assume. A world's content files and settings override any of it.
settings:
  away_after_seconds: 600
  active_half_life_seconds: 3600

short_exits: {n: north, s: south, e: east, w: west, u: up, d: down}

prose:
  exits: "Exits: {exits}."
  no_exits: There is no way out.
  others_here: "Also here: {names}."
  remembered_here: "Remembered here: {names}."
  and_more: "{names} and {count:,} more"
  no_such_exit: "There is no way {exit} from here. Exits: {exits}."
  leaves: "{name} leaves, heading {exit}."
  enters: "{name} arrives from {room}."
  appears: "{name} is here for the first time."
  returns: "{name} comes back to themselves."
  departs: "{name} has gone still, and the room begins to forget them."
  says: "{name} says, {quoted}"
  you_say: "You say, {quoted}"
  say_length: Speech is 1 to {most} characters; that was {length}.
