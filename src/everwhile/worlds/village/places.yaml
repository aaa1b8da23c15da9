# x runs east and y south, in paces. A description has at most 18 words: a mind reads it each time.
start: green
lodging: inn
landmarks: {board: green, store: store, inn: inn, annals: chapel, gate: gate, border: edge}

rooms:
  green:
    name: The Green
    word: green
    description: Geese, a well, and a notice board under the old lime tree. Every path starts here.
    x: 0
    y: 0
  inn:
    name: The Inn
    word: inn
    description: Low beams and a pot that is never empty. One chair by the fire is never used.
    x: -21
    y: -21
    indoors: true
    work:
      begins: You tie on an apron and start on the pots.
      ability: craft
      yields: {coin: 0}
      better_by_night: true
    wonder: Every mug in the inn has the same chip, in the same place. You check all thirty.
  store:
    name: The Store
    word: store
    description: Sacks, barrels and an open ledger. What is here belongs to everyone.
    x: 21
    y: 21
    indoors: true
    wonder: The store's ledger has your name on its first page, in ink that faded long ago.
  chapel:
    name: The Chapel
    word: chapel
    description: Three lamps hang over the book of annals. Sage grows in boxes under the windows.
    x: 21
    y: -21
    indoors: true
    inscription: "The annals open with a line in nobody's hand: While one lamp burns, Tarry goes on."
    work:
      begins: You tend the sage, murmuring the old words that make it grow.
      ability: magic
      yields: {sage: 0}
    wonder: You look into a chapel lamp. It has no oil in it, and no wick.
  forge:
    name: The Forge
    word: forge
    description: Heat, soot and half-made hinges. A cat sleeps on the warm end of the anvil.
    x: 30
    y: 0
    indoors: true
    work:
      begins: You take the bellows and fall in with the hammer.
      ability: craft
      yields: {coin: 0}
    wonder: The forge cat crosses the doorway from left to right. Then it does so again, without going back.
  cottages:
    name: The Cottages
    word: cottages
    description: A row of hearths under one long thatch. The walls keep out rain, but not gossip.
    x: -21
    y: 21
    indoors: true
    inscription: Children's heights are notched on the doorpost, each with a name. Pip has only one notch.
    wonder: The last cottage door opens on a wall, neatly painted to look like a room.
  fields:
    name: The Fields
    word: fields
    description: Barley down to the ditch, and six crooked apple trees. The scarecrow faces north.
    x: -58
    y: 0
    work:
      begins: You take a sickle and start down the row.
      ability: farming
      yields: {grain: 0, fruit: 1}
    wonder: The wind crosses the barley in a wave. You count to nine, and the very same wave comes again.
  mill:
    name: The Mill
    word: mill
    description: Flour hangs in the light. The stones grumble, and the oven is always warm.
    x: -58
    y: 58
    indoors: true
    roads: [fields, pond]
    work:
      begins: You heave up a sack and feed the stones.
      ability: labour
      yields: {coin: 0, bread: 2}
    wonder: You step out of the mill and the stones fall silent. They start again just before you look in.
  pond:
    name: The Pond
    word: pond
    description: Reeds, a leaning jetty and a patient heron. Something boat-shaped lies under a sailcloth.
    x: 0
    y: 58
    work:
      begins: You bait a line and settle on the jetty.
      ability: fishing
      yields: {fish: 0}
      better_by_night: true
    wonder: You look down into the pond. Your reflection arrives a moment late, and seems sorry.
  woods:
    name: The Woods
    word: woods
    description: Birch and old oak, loud with rooks. Smoke rises from a turf-roofed hut.
    x: 80
    y: -30
    roads: [forge]
    work:
      begins: You pick a leaning birch and swing the axe.
      ability: labour
      yields: {wood: 0}
    wonder: You count the rings of a great felled oak. There is one.
  quarry:
    name: The Quarry
    word: quarry
    description: A white bite out of the hill, veined with rust. Planks cover the deepest cut.
    x: 80
    y: 30
    roads: [forge, woods]
    work:
      begins: You set a wedge and lift the hammer.
      ability: labour
      yields: {stone: 0, ore: 1}
    wonder: Your pick rings on something under the quarry, perfectly flat and ruled with faint squares.
  gate:
    name: The Gate
    word: gate
    description: Two oak leaves, a brazier and a watchman's stool. North of here the birds stop singing.
    x: 0
    y: -60
    work:
      begins: You take up the watch, and drill a little to keep warm.
      ability: fighting
      yields: {coin: 0}
      better_by_night: true
    wonder: The gate's bar is worn smooth by many hands, and it is on the outside.
  edge:
    name: The Edge
    word: edge
    description: The road ends at a carved stone. Beyond stands the Hush, white and straight as a wall.
    x: 0
    y: -120
    roads: [gate]
    inscription: "The stone says: HERE ENDS TARRY. Below that, smaller and newer: so far."
    wonder: From inside the Hush comes a faint, quick tapping, like fingers. It stops when you do.
