abilities:
  farming: {name: farming}
  fishing: {name: fishing}
  labour: {name: labour}
  craft: {name: craft}
  magic: {name: magic}
  fighting: {name: fighting}

goods:
  coin: {name: coin, worth: 0}
  grain: {name: grain, worth: 1, feeds: 10}
  fruit: {name: fruit, worth: 1, feeds: 20}
  fish: {name: fish, worth: 1, feeds: 25}
  bread: {name: bread, worth: 2, feeds: 40}
  stew: {name: stew, worth: 2, feeds: 60}
  sage: {name: sage, worth: 1}
  wood: {name: wood, worth: 1}
  stone: {name: stone, worth: 1}
  ore: {name: ore, worth: 2}
  glass: {name: glass, worth: 2}
  salve: {name: salve, worth: 3}
  spear: {name: spear, worth: 3}
  toolkit: {name: toolkit, worth: 6}
  lantern: {name: lantern, worth: 5}
  charm: {name: charm, worth: 10}

starting_goods: {coin: 4, bread: 2}
starting_stock: {bread: 12, grain: 17, fish: 6, wood: 14, stone: 4, sage: 3}

recipes:
  bread: {takes: {grain: 2}, makes: 2, level: 0, at: [mill, inn, cottages]}
  spear: {takes: {wood: 1, stone: 1}, makes: 1, level: 0, at: [forge]}
  stew: {takes: {fish: 1, grain: 1}, makes: 2, level: 1, at: [inn, cottages]}
  salve: {takes: {sage: 2}, makes: 1, level: 1, at: [chapel, woods]}
  lantern: {takes: {glass: 1, ore: 1}, makes: 1, level: 1, at: [forge]}
  toolkit: {takes: {wood: 1, ore: 2}, makes: 1, level: 2, at: [forge]}
  charm: {takes: {glass: 3, sage: 2}, makes: 1, level: 3, at: [chapel]}

spells:
  glow:
    name: glow
    does: lets you see by night as by day, for two hours
    cast: A small light climbs out of your palm and settles on your shoulder.
    effect: glow
    level: 0
    effort: 4
  mend:
    name: mend
    does: heals the wounded beside you, and yourself
    cast: You hum the mending tune, and what was torn remembers being whole.
    effect: mend
    level: 1
    effort: 8
  bloom:
    name: bloom
    does: makes a workplace yield more to everyone, for two hours
    cast: You ask the place nicely. Everything in it leans toward the nearest pair of hands.
    effect: bloom
    level: 2
    effort: 12
  ward:
    name: ward
    does: halves the blows of monsters at the gate or the edge, for two hours
    cast: You draw a line in the dust, and the air above it thickens.
    effect: ward
    level: 2
    effort: 12
  scry:
    name: scry
    does: shows you an oddity that you have not yet met
    cast: You close your eyes, and for a moment you are somewhere else in Tarry.
    effect: scry
    level: 3
    effort: 25

projects:
  palisade:
    name: palisade
    promise: monsters strike less hard
    raised: The palisade is up. Everyone has been to lean on it.
    costs: {wood: 20, stone: 10}
    eases: blows
    to: 0.7
  granary:
    name: granary
    promise: the store loses half as much
    raised: The granary is built, on stone legs that nothing can climb.
    costs: {wood: 30, stone: 30}
    eases: losses
    to: 0.5
  waterwheel:
    name: waterwheel
    promise: all work goes faster
    raised: The waterwheel is turning. The heron disapproves.
    costs: {wood: 50, ore: 15}
    eases: toil
    to: 0.75
  beacon:
    name: beacon
    promise: later crises demand less
    raised: The beacon is lit, and the Hush has drawn back a full pace.
    costs: {stone: 60, ore: 20, glass: 12}
    eases: demands
    to: 0.7

# Three a day, in this order.
errands:
  firewood:
    notice: "Firewood wanted. Work in the woods, then deposit wood at the store. (Ilse)"
    bring: wood
    count: 3
    pays: 4
  smudge:
    notice: "A smudge is loitering at the edge. Walk there and fight it; a beginner can. (Odell)"
    slay: smudge
    count: 1
    pays: 3
  supper:
    notice: "Wanted at the store: fish from the pond. Real ones, not stories. (Maren)"
    bring: fish
    count: 3
    pays: 4
  footings:
    notice: "Stone. Quarry to store. Lift with your legs. (Nessa)"
    bring: stone
    count: 4
    pays: 5
  simples:
    notice: "Sage from the chapel to the store, before you all start coughing. (Sabine)"
    bring: sage
    count: 3
    pays: 4
  loaves:
    notice: "So sorry, but the store is short of bread again. It is baked from grain. (Tobin)"
    bring: bread
    count: 4
    pays: 6
  harvest:
    notice: "The barley will not cut itself. Grain from the fields to the store. (Hazel)"
    bring: grain
    count: 5
    pays: 5
  gaunt:
    notice: "A gaunt tries the gate every night. SOMEBODY HIT IT. (Garrick)"
    slay: gaunt
    count: 1
    pays: 8
  specimens:
    notice: "Monsters leave glass with tiny writing in it. Kindly deposit some for study. (Corvin)"
    bring: glass
    count: 2
    pays: 6
