monsters:
  smudge:
    name: smudge
    comes: A smudge slides out of the mist, like a hare that somebody began to draw and gave up on.
    falls: The smudge comes apart like wet paper.
    health: 14
    blow: 7
    level: 0
    merit: 1
    drops: {glass: 1}
  gaunt:
    name: gaunt
    comes: A gaunt lopes up to the gate, a hound with an outline and nothing inside it. It smells the store.
    falls: The gaunt unravels into one long line, and the line blows away.
    health: 45
    blow: 10
    level: 1
    merit: 4
    drops: {glass: 2}
  likeness:
    name: likeness
    comes: A likeness walks out of the mist, tall as the gate, trying on one villager's face after another.
    falls: The likeness wears your face for a moment, looks relieved, and is gone.
    health: 160
    blow: 14
    level: 2
    merit: 15
    drops: {glass: 5}

prowlers: {by_day: smudge, by_night: gaunt}

# A year is these, in order.
crises:
  frost:
    name: Frost
    omen: The well has a skin of ice. The black frost comes tomorrow night, and the store needs wood.
    strikes: The black frost is here. By dawn the store must hold wood enough for every hearth.
    held: Every chimney smoked until morning. The frost is over, and nobody was cold.
    lost: The wood ran out before dawn, and the frost got into everything.
    lamps: 1
    demands: {wood: 30}
  fever:
    name: Fever
    omen: The geese are coughing. The grey fever comes tomorrow night, and the store needs sage and fish.
    strikes: The grey fever is in the village. By dawn the store must hold sage, and fish for broth.
    held: Sage tea and broth went from door to door, and the fever broke at dawn.
    lost: There was not enough to go round. The fever has passed, and half the store had to be burned.
    lamps: 1
    demands: {sage: 20, fish: 15}
  hushtide:
    name: Hushtide
    omen: The mist has swallowed the carved stone. The Hushtide comes to the gate tomorrow night.
    strikes: The Hushtide! Monsters are at the gate, and behind them walks a likeness. They must fall by dawn.
    held: The last of them is down. The gate has held, and the mist is going out like a tide.
    lost: The top hinge gave, and the Hush walked through Tarry until sunrise.
    lamps: 2
    monsters: [gaunt, smudge, smudge, likeness]
