# What MUD clients and the crawlers of MUD listings are told.
gmcp:
  Char.Vitals:
    root: self
    with_prompt: true # wounds heal along a curve, with no event
    fields:
      hp: {path: body.hp, show: floor}
      maxhp: body.max_hp
      hp_curve: {path: body.hp, show: curve}
  Room.Info:
    root: here
    fields:
      num: id
      name: room.name
      desc: room.description
      area: {value: Disremembered}
      # The relation, unlike the field behind it, leaves out rooms that cannot be seen.
      exits: {path: exits, rename: {north: n, south: s, east: e, west: w, up: u, down: d}}

mssp:
  GENRE: Fantasy
  LANGUAGE: English
