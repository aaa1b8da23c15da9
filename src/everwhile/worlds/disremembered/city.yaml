# The seed rooms and their creatures. A room's first sentence should be able to stand alone.
start: threshold

rooms:
  threshold:
    name: The Threshold
    tint: "#c9b98f"
    exits: {east: fogbank, north: lantern-row}
    description: >-
      A doorway stands here with no house around it. The step is worn to a shallow dish by
      everyone who ever came into a room and stopped, wondering what they had come for. Lamps
      burn in a crooked line to the north; to the east, the street gives up and becomes weather.
  fogbank:
    name: The Fogbank
    tint: "#aab7c4"
    exits: {west: threshold, north: shallows, south: midden}
    spawn: {creature: wisp, count: 2, respawn_seconds: 60}
    description: >-
      The fog here is made of things that were on the tip of someone's tongue. It beads on your
      sleeves in first syllables. There was a market once, and you still walk round the places
      where the stalls were. Water laps somewhere to the north, and the south smells of attics.
  shallows:
    name: The Shallows
    tint: "#7fb2b8"
    exits: {south: fogbank, east: ossuary, north: orchard, dive: undertow}
    spawn: {creature: hollow, count: 2, respawn_seconds: 120}
    description: >-
      A whole square lies under four inches of perfectly clear water. It reflects the buildings
      that used to stand around it, with their windows lit and their washing out. In the middle,
      where the fountain was, the paving drops away into a blue deep enough to dive.
  ossuary:
    name: The Ossuary
    tint: "#ddd5c2"
    exits: {west: shallows, east: gallery}
    spawn: {creature: revenant, count: 1, respawn_seconds: 300}
    description: >-
      The bones are sorted by size, because nobody could remember any other way to tell them
      apart. Each has a paper tag on a loop of red thread, and each tag says, in the same careful
      hand, "Ask me tomorrow." One shelf is empty, and has been dusted from the inside.
  lantern-row:
    name: Lantern Row
    tint: "#e8b04b"
    exits: {south: threshold, north: archive, down: stairwell}
    description: >-
      Every house on this street has left a light on for somebody. The doors are on the latch and
      the suppers are under plates. It is the safest place in the city, and people do not stay
      long. Between two doorsteps an iron rail leads down; the street ends, north, in a portico.
  archive:
    name: The Unfiled Archive
    tint: "#9a86b5"
    exits: {south: lantern-row}
    spawn: {creature: inkling, count: 3, respawn_seconds: 45}
    description: >-
      Everything that ever happened is written down here, and put somewhere safe. Paper stands in
      drifts to the second gallery. The great oak catalogue has nine hundred drawers and one
      card, which reads "see above". Ink has been leaving the pages for years, and has begun to
      nest.
  stairwell:
    name: The Downward Stair
    tint: "#8a8578"
    exits: {up: lantern-row, down: cistern}
    description: >-
      The stair has one more step than you expect, every time. Children's heights are pencilled
      on the wall, and as you go down the marks get lower and the dates get older, until they
      are only scratches by your shoe. The air from below is cold and tastes of coins.
  cistern:
    name: The Cistern
    tint: "#4f7a96"
    exits: {up: stairwell, east: undertow}
    spawn: {creature: drowned, count: 2, respawn_seconds: 150}
    description: >-
      All the city's old rain is kept here, under a hundred brick arches. You can hear the
      afternoons it fell on: a gutter, a tin roof, someone running with a coat over two heads.
      The ledge is narrow and slick. The water leans, very slightly, to the east.
  undertow:
    name: The Undertow
    tint: "#34566f"
    exits: {west: cistern, surface: shallows}
    spawn: {creature: hollow, count: 1, respawn_seconds: 180}
    description: >-
      You are under water, and have forgotten to need air. The current draws past with its slow
      freight of keys, gloves and second verses, and it asks, quite kindly, whether you are sure
      you need all that you are carrying. The surface is a bright coin overhead.
  orchard:
    name: The Orchard of Unripe Hours
    tint: "#93b56b"
    exits: {south: shallows, up: clocktower}
    spawn: {creature: mothwing, count: 3, respawn_seconds: 40}
    description: >-
      These trees bear the days that people were saving for something. The fruit hangs small,
      hard and green, and ticks faintly if you hold it to your ear. None has ever fallen. A
      picker's ladder leans on the tallest tree and goes on up past it, to a door in a tower.
  clocktower:
    name: The Stopped Clocktower
    tint: "#b98a4e"
    exits: {down: orchard}
    spawn: {creature: hourhand, count: 1, respawn_seconds: 240}
    description: >-
      The pendulum hangs at the top of its swing. Whatever happened at eleven minutes past
      something, the clock could not get over it, and the whole brass heart of the place is still
      holding its breath. Through the back of the glass dial you can see that only the minute
      hand is there.
  midden:
    name: The Midden
    tint: "#94775a"
    exits: {north: fogbank}
    spawn: {creature: ragpicker, count: 1, respawn_seconds: 90}
    description: >-
      This is where things go that were forgotten on purpose. Unsent apologies lie in strata with
      bad haircuts and the names of certain towns. The heap is warm, as heaps are, and on its
      south side, fed on all that shame, grow the finest tomatoes you have ever seen.
  gallery:
    name: The Gallery of Faces Turned Away
    tint: "#a8606b"
    exits: {west: ossuary, down: oubliette}
    spawn: {creature: sitter, count: 1, respawn_seconds: 200}
    description: >-
      Three hundred portraits hang here, and every one shows the back of a head. You know that
      collar; you have kissed that ear. It seems that if you said the right name, one of them
      would look round. At the far end the carpet has been rolled back from a trapdoor.
  oubliette:
    name: The Oubliette
    tint: "#4a4458"
    exits: {up: gallery}
    spawn: {creature: keeper, count: 1, respawn_seconds: 600}
    description: >-
      The city was built so that there would be something on top of this. It is a small round
      room, dry and swept, with a chair and a cup. Whatever was put here has been forgotten so
      well that it has gone, and nobody has had the heart to tell the one who guards it.

# `looks` follows the creature's name, and so does each of its `blows`.
creatures:
  mothwing:
    {hp: 6, attack: 1, xp: 10, aggressive: false, strike_seconds: 14, glyph: m, tint: "#d8cfa8",
     looks: "is eating a small hole in next Sunday",
     blows: [blunders into your eyes, powders you with lost afternoons],
     ends: "It comes apart into dust and a smell of wardrobes.",
     returns: "A leaf unfolds, reconsiders, and is a mothwing."}
  wisp:
    {hp: 8, attack: 2, xp: 15, aggressive: false, strike_seconds: 12, glyph: w, tint: "#cfe6f2",
     looks: "hovers just where you are not looking",
     blows: [stings like a name misremembered, slips coldly through your wrist],
     ends: "It goes out, and you suddenly recall the word for the end of a shoelace.",
     returns: "The fog almost says something, and a wisp is left hanging in the air."}
  inkling:
    {hp: 10, attack: 2, xp: 20, aggressive: false, strike_seconds: 10, glyph: i, tint: "#6f63b8",
     looks: "trots along a shelf, leaving commas",
     blows: [nips you with a serif, crosses out part of your ankle],
     ends: "It bursts into a blot that looks like two people arguing.",
     returns: "A footnote works itself loose and drops to the floor: an inkling."}
  ragpicker:
    {hp: 16, attack: 3, xp: 40, aggressive: false, strike_seconds: 11, glyph: r, tint: "#a98a62",
     looks: "is trying on somebody's worst evening for size",
     blows: [swings its sack at you, hooks out something you said at fifteen],
     ends: "It slumps, and there was never anyone inside the coats.",
     returns: "Part of the heap stands up, buttons itself, and is a ragpicker."}
  hollow:
    {hp: 20, attack: 4, xp: 60, aggressive: true, strike_seconds: 10, glyph: H, tint: "#8d9aa5",
     looks: "wades towards you, the exact shape of someone missing",
     blows: [closes its absence round your arm, tries to fit you into its outline],
     ends: "The water rushes in where it stood, with a sound like a sigh.",
     returns: "The water parts around nothing, and the nothing turns its head: a hollow."}
  drowned:
    {hp: 26, attack: 5, xp: 80, aggressive: true, strike_seconds: 10, glyph: D, tint: "#5c93a8",
     looks: "watches from the waterline, a sorrow that has learned to swim",
     blows: [drags at you with long wet sleeves, breathes old rain into your mouth],
     ends: "It lets go at last and sinks, looking almost rested.",
     returns: "Rings spread on the black water, and one of the drowned comes up through them."}
  sitter:
    {hp: 32, attack: 5, xp: 120, aggressive: true, strike_seconds: 9, glyph: S, tint: "#c07a85",
     looks: "has climbed out of its frame and is walking backwards to meet you",
     blows: [rakes you with varnished nails, very nearly turns round],
     ends: "It cracks all over like old paint, and you never do see its face.",
     returns: "A frame creaks. A sitter puts one heel down on the carpet, then the other."}
  hourhand:
    {hp: 38, attack: 6, xp: 150, aggressive: true, strike_seconds: 8, glyph: T, tint: "#d1a04f",
     looks: "stalks among the gears, nine feet of black iron that never seems to move",
     blows: [comes round sooner than you thought, strikes you as it would strike one],
     ends: "It topples, rings once, and for a moment it is twelve minutes past.",
     returns: "Something scrapes across the floor, too slowly to see. The hourhand is back."}
  revenant:
    {hp: 45, attack: 7, xp: 200, aggressive: true, strike_seconds: 8, glyph: R, tint: "#e6e0d0",
     looks: "is assembled from the best of several people, and wants to know which",
     blows: [hits you with a stranger's good right arm, feels through your ribs for one of its own],
     ends: "It clatters down, and the bones roll off to their separate shelves.",
     returns: "Bones slide from the shelves and find each other. The revenant stands."}
  keeper:
    {hp: 70, attack: 9, xp: 400, aggressive: true, strike_seconds: 7, glyph: K, tint: "#8f7fc0",
     looks: "rises from its chair, wearing a key for every door but this one",
     blows: [brings the great ring of keys down on you, locks a year of your life away],
     ends: "It kneels, looks behind it for the first time, and is relieved of its post.",
     returns: "Keys jingle in the dark. The keeper sits down again and picks up its cup."}

# A creature's id picks its name, so one that is forgotten and remembered gets the same one back.
given_names: [
  Abner, Bramble, Cinder, Dimity, Eke, Fenn, Gossamer, Hob, Ilk, Jessamy, Kindling, Lull,
  Marrow, Nonce, O'Dell, Pell, Quill, Rue, Sedge, Tallow, Umber, Vesper, Whin, Yarrow,
  Zenna, Erst, Half-Penny, Mizzle, Nettle, Sixpence, Thrum, Wicket,
]

sprites:
  atlas: disremembered-pixel-1
  tints: {citizen: "#f2e6c9", dug: "#b79fd1"}
