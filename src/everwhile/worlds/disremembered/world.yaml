name: disremembered
title: Disremembered
perception: everywhere

greeting: |
  D I S R E M E M B E R E D

  A city keeps only what someone takes the trouble to remember.
  What you learn here will fade. So will you, if you stop.

help: |
  Fight to earn chunks of experience. Your level is what is left of them, and they fade as you
  play. Shelve a chunk to slow it, or spend it on a room or a creature that should last.
  The wisps east of the Threshold are a gentle start.

modules:
  - common.rooms
  - common.travel
  - common.speech
  - common.presence
  - common.attendance
  - common.emotes
  - common.channel
  - common.ignoring
  - common.muting
  - sprites
  - memory
  - creatures
  - combat
  - building
  - minds
  - ambushes
  - scene
  - questions
  - gifts
  - common.tells # last, so that waiting messages are the newest lines of an arrival

content: [city.yaml, prose.yaml, mud_clients.yaml]

settings:
  active_half_life_seconds: 3600

roots:
  window: {description: The chunks that make a citizen's level., arg: citizen, child: window}
  palace: {description: The chunks that a citizen has shelved., arg: citizen, child: palace}
  room: {description: "A room, by its key.", arg: room key, index: room.key}

relations:
  exits:
    description: The rooms that a room's exits lead to.
    component: exits
    field: exits
    verb: travel

notices:
  remembered:
    - $by gave a chunk to a $kind.
    - $by gave a chunk to the room $name.
  given: [$by gave a chunk to $to.]
  tier: ["$name the $kind went from tier $from to tier $to."]

tallies:
  rooms_dug: room

aliases:
  l: look
  n: travel north
  s: travel south
  e: travel east
  w: travel west
  u: travel up
  d: travel down
  i: chunks
  k: attack
  "?": help
  north: travel north
  south: travel south
  east: travel east
  west: travel west
  up: travel up
  down: travel down
  in: travel in
  out: travel out
  back: travel back
  dive: travel dive
  surface: travel surface
  go: travel
  walk: travel
  exits: look
  kill: attack
  hit: attack
  flee: retreat
  inv: chunks
  inventory: chunks
  score: chunks
  hp: rest
  enter: travel
  unshelve: reminisce
  "'": say

vocabulary:
  units: [XP, HP, chunk, chunks, room, rooms, creature, creatures, citizen, citizens, exit, exits]
  identifier_words: [chunk, room, tier, log]
  approved_acronyms:
    XP: experience points
    HP: hit points
    PTO: paid time off, during which a citizen's clock stands still
  # Well-formed questions that nothing answers yet get a polite reply, not a failed message.
  ask_patterns:
    - '^(who|what|which|when|where|how many) .+\?$'
    - '^(is|are|does|do|can|has|have|will) .+\?$'
  glossary:
    chunk:
      definition: One piece of experience, with a source, a size and a value that fades.
      aliases: [xp chunk, memory chunk]
    window:
      definition: Where the chunks that count towards a level are held.
      aliases: [working memory, xp bar]
    palace:
      definition: Where shelved chunks are held. They fade slowly and count for nothing.
      aliases: [long-term memory]
    level:
      definition: The sum of the present values of the chunks in a window.
      aliases: [lvl, power level]
    vividity:
      definition: How nearly a fight was lost, from 0 to 1. It stretches a chunk's life.
    keeper:
      definition: A citizen who has given a chunk to a room or a creature.
    CLEAR gate:
      definition: The checked channel through which every action enters the world.
      aliases: [the gate]
