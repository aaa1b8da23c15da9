# Under `everwhile serve . --watch`, saving this file updates the world while people play.
name: $name  # its log is kept under this name, so a new name is a new world
title: $title
help: Nobody has lived here for a while. Try look, take lamp, light lamp and north.
perception: place  # players see the room that they are in, and no further

# Those that start with `common.` come with Everwhile. `rules` is rules.py.
modules: [common.rooms, common.travel, common.speech, common.presence, common.things, rules]

start: gate

rooms:
  gate:
    name: The Gate
    description: The lane gives out at a green gate. Someone has left it on the latch for you.
    exits: {north: garden}  # an exit goes one way, so the garden has its own way back
  garden:
    name: The Garden
    description: Beans have climbed their poles and gone on into the pear tree. Moths hang about.
    exits: {south: gate, east: kitchen}
  kitchen:
    name: The Kitchen
    description: One chair, two cups, and a clock that has stopped at teatime.
    exits: {west: garden}

things:
  lamp:
    name: brass lamp  # with no article: players read "You take the brass lamp."
    description: Dented, polished, and dented again.
    aliases: [lantern]
    in: gate
    with: {lamp: {flame: 0}}  # the component Lamp, from rules.py
  bell:
    name: bell
    description: A card under it says RING AND WAIT. The second word is nearly worn away.
    in: gate
    fixed: true  # nobody can take it
    with: {bell: {}}
  cat:
    name: grey cat
    description: It was expecting someone else, but you will do.
    in: kitchen
