# How the browser shows this world. docs/browser.md explains each key.
tagline: A city keeps only what someone takes the trouble to remember.
accent: "#eab65c"
horizon: roofs
suggestions: [look, who, chunks, help]

# Those who have left linger for as long as `look` remembers them.
scene_shows:
  - {field: presence.here, op: "!=", value: false}
  - {field: presence.trace, op: ">=", value: 0.15}

you:
  meters:
    - {label: HP, field: body.hp, max: body.max_hp, decimals: 1}
  badges:
    - {label: in a fight, when: &fighting {field: body.engaged, op: ">", value: 0}}
  actions:
    - {label: Strike, command: attack, when: *fighting}
    - {label: Retreat, command: retreat, when: *fighting}

kinds:
  room:
    meters:
      - {label: Remembered, field: room.memory, max: 1, decimals: 3}
  creature:
    names: ["{mind.name} the {creature.name}", "{creature.name}"]
    meters:
      - {label: HP, field: creature.hp, max: creature.max_hp}
    actions:
      - {label: Attack, command: "attack {creature.name}-{id}"}
  citizen:
    meters: []
    faint: {field: presence.here, op: "==", value: false}
    actions:
      - {label: Tell, command: "tell {name}", unfinished: true}
  chunk:
    names: ["{chunk.source}"]
    meters:
      - {label: XP, field: chunk.value, max: chunk.size, decimals: 3}
    badges:
      - {label: vivid, when: {field: chunk.vividity, op: ">=", value: 0.5}}
    actions:
      - label: Shelve
        command: shelve chunk-{id}
        when: {field: chunk.tier, op: "==", value: active}
      - label: Reminisce
        command: reminisce chunk-{id}
        when: {field: chunk.tier, op: "==", value: palace}

holdings:
  - title: Window
    root: window
    empty: Nothing in mind. Win a fight, and you will have something to forget.
    shows: &unfaded [{field: chunk.value, op: ">=", value: 0.001}]
    total: {label: Level, field: chunk.value, decimals: 3}
  - title: Palace
    root: palace
    empty: The shelves are bare. A chunk kept here fades slowly, and counts for nothing.
    shows: *unfaded
    total: {label: Shelved, field: chunk.value, decimals: 3}
