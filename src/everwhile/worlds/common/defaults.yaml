# What the common modules say and assume. A world's content files and settings override any of it.
settings:
  away_after_seconds: 600
  active_half_life_seconds: 3600

short_exits: {n: north, s: south, e: east, w: west, u: up, d: down}

colours: {title: room, exits: exits, speech: text}

gmcp:
  Char.Name: {root: self, fields: {name: owner}}
  Room.Info:
    needs: exits
    root: here
    fields:
      num: id
      name: room.name
      desc: room.description
      exits: {path: exits.exits, rename: {north: n, south: s, east: e, west: w, up: u, down: d}}

prose:
  help_gist: "{sentence}."
  help_details: Type help and a verb for its details and an example.
  help_short_forms: "Short forms, in typed lines: {forms}."
  help_example: "For example: {line}"

  exits: "Exits: {exits}."
  no_exits: There is no way out.
  others_here: "Also here: {names}."
  remembered_here: "Remembered here: {names}."
  and_more: "{names} and {count:,} more"
  no_such_exit: "There is no way {exit} from here. Exits: {exits}."
  leaves: "{name} leaves, heading {exit}."
  enters: "{name} arrives from {room}."
  room_is_gone: "{room} is no more. You find yourself at {start}."
  appears: "{name} is here for the first time."
  returns: "{name} comes back to themselves."
  departs: "{name} has gone still, and the room begins to forget them."
  says: "{name} says, {quoted}"
  you_say: "You say, {quoted}"
  say_length: Speech is 1 to {most} characters; that was {length}.
  not_yourself: That is you. Name someone else.
  emotes: "{name} {text}"
  who: "Present ({count:,}): {names}."
  noted: You will remember that.
  note_length: A note is 1 to {most} characters.
  no_notes: You have made no notes.
  who_nobody: Nobody is to be seen.

  things_here: "You see: {things}."
  carrying: "You carry: {things}."
  carrying_nothing: You carry nothing.
  holds: "{name} carries: {things}."
  holds_nothing: "{name} carries nothing."
  nothing_special: You see nothing special about the {thing}.
  no_such_thing: You see no {thing} here.
  not_carried: You carry no {thing}.
  unnamed_thing: such thing
  already_carried: You already have the {thing}.
  thing_is_fixed: The {thing} will not move.
  you_take: You take the {thing}.
  takes: "{name} takes the {thing}."
  you_drop: You drop the {thing}.
  drops: "{name} drops the {thing}."
  you_hand: You give the {thing} to {to}.
  hands_you: "{name} gives you the {thing}."
  hands: "{name} gives the {thing} to {to}."
  not_beside_you: "{name} is not here."

  chats: "{name} chats, {quoted}"
  you_chat: "You chat, {quoted}"
  chat_on: You hear the chat channel.
  chat_off: You no longer hear the chat channel. Type chat on to come back.
  chat_is_off: You have switched the chat channel off. Type chat on first.

  tell_opening: "{name} speaks to you in private."
  tells: "{name} tells you, {quoted}"
  you_tell: "You tell {name}, {quoted}"
  you_tell_later: "{name} is away, and will get this on coming back: {quoted}"
  # The text comes last and unquoted, so that it cannot close a quote and go on as the narrator.
  told_earlier: "{name} left you a private message {ago} ago. The rest of this line is theirs: {text}"
  mailbox_full: "{name} is away, and their mailbox is too full for that. It was not sent."
  mailbox_share: "{name} is away, and has {most} messages from you waiting already. This one was not sent."

  ignored: You are ignoring {name}, who is not told.
  unignored: You hear {name} again.
  not_ignored: You are not ignoring {name}.
  ignoring: "You are ignoring: {names}."
  ignoring_nobody: You are ignoring nobody.
  ignoring_too_many: You can ignore {most} citizens at most. Unignore someone first.

  you_are_muted: An admin has muted you {term}. You cannot speak, or write anything for others to read.
  you_are_unmuted: An admin has lifted your mute.
  until_unmuted: until further notice
  until_time: until {when:%Y-%m-%d %H:%M} UTC, {wait} from now
  muted: "{name} is muted {term}."
  unmuted: "{name} may speak again."
  not_muted: "{name} is not muted."
  bad_mute_hours: A mute lasts more than 0 hours, and at most {most:,}.
