# Every line that the rules say. Where there is a list, one is picked at random.
prose:
  # Looking
  creature_line: "{creature} {doing}. ({name}-{id}, {hp}/{max_hp} HP)"
  lies_shaken: lies shaken, gathering what it has left
  knows_you: It holds {level} XP of memories, and it knows you.
  knows_others: It holds {level} XP of other people's memories.
  dug_by: Dug by {owner}.
  kept_by: Kept by {names}.

  # Walking. An exit can be any word, so none of these uses it as a direction.
  leaves: "{name} leaves by the {exit} exit."
  no_such_exit: "There is no exit called {exit} here. Exits: {exits}."

  # Chunks
  window: "You are level {level:.2f}, with an attack of {attack}. In your window:"
  window_empty: You are level 0, with an attack of {attack}. Your window is empty; win a fight to fill it.
  palace: "On the shelves of your palace:"
  palace_empty: The shelves of your palace are bare.
  chunk_line: "  chunk-{id} ({source}): {value:.2f} of {size:g} XP, vividity {vividity:.2f}"
  fainter_chunks: "  and {count:,} fainter ones."
  no_such_chunk: You hold nothing called {chunk}. Type chunks or palace to see what you have.
  already_palace: "{chunk} is in your palace already."
  already_active: "{chunk} is in your window already."
  moved_palace: You find a shelf for {chunk}, now {value:.2f} XP. It will keep longer there, but adds nothing to your level.
  moved_active: "You take down {chunk}, and what is left of it comes back to you: {value:.2f} XP."
  earned: You recall something that never happened, and gain {chunk}, {size:g} XP.
  earn_bounds: A size is above 0 and at most {size:,}, and a source has 1 to {source} characters.
  pto: You step out of time. Nothing of yours will fade, heal or fight until you resume.
  pto_again: You are on time off already. Type resume to come back.
  resume: Time takes you back, and starts where it left off.
  resume_again: You are not on time off.
  on_pto: You are on time off. Type resume first.
  pto_in_fight: You cannot take time off in the middle of a fight. Retreat first.

  # Gifts
  you_give: You give {chunk} to {name}, all {value:.2f} XP of it, and no longer know what it was.
  given: "{name} gives you {chunk}, {value:.2f} XP. You remember it as if you had been there."
  given_shelved: "{name} gives you {chunk}, {value:.2f} XP. It finds a shelf in your palace."
  gives: "{name} gives {other} something to remember."
  give_absent: "{name} is not here to take it."
  give_in_fight: You cannot give anything away in the middle of a fight. Retreat first.
  give_to_fighter: "{name} is in the middle of a fight, and has no hand free."
  give_declined: "{name} does not take it."
  give_to_pto: "{name} is on time off, and can take nothing until they resume."

  # Fights
  hit: ["You strike {creature} for {blow}.", "You catch {creature} for {blow}.", "You land a blow on {creature} for {blow}."]
  creature_hp: It has {hp} of {max_hp} HP left.
  struck: "{creature} {manner}, for {blow}."
  hp: You have {hp} of {max_hp} HP.
  ambush: "{creature} is upon you!"
  won: You gain {chunk}, {xp} XP. {feeling}
  # From an easy win to one nearly lost.
  closeness:
    - It was easy, and is already slipping your mind.
    - It cost you enough to stay with you a while.
    - That was close. You will not soon forget it.
    - You very nearly died, and every moment of it is burned in.
  kind_still_lives: "A {kind} is still alive, so its kind must stay under creatures."
  robbed: "{creature} falls, but holds too much to die. You come away with {chunk}, and it lies shaken."
  died: The city loses your place. You wake at {room}, whole, and with all that you knew.
  died_losing: The city loses your place. You wake at {room}, whole, but {chunk} did not wake with you.
  retreat: You break away.
  whole: You are whole, at {hp} of {max_hp} HP.
  healing: You catch your breath. You have {hp} of {max_hp} HP, and will be whole in {wait}.
  not_healing: You have {hp} of {max_hp} HP, and will not heal until you resume.
  attacks: "{name} sets upon {creature}."
  slays: "{name} puts an end to {creature}."
  robs: "{name} fells {creature}, and takes one of its memories."
  falls: "{name} falls to {creature}, and is not there any more."
  wakes: "{name} wakes on the step with a gasp."
  engaged: "{creature} will not let you leave. Attack, or retreat."
  not_fighting: You are not fighting anything.
  nothing_to_attack: There is nothing here to fight.
  no_such_creature: There is no creature called {creature} here.
  has_a_name: That {kind} is {name}. If you mean to strike it, you will have to use its name.
  shaken: "{creature} lies shaken, and has no fight in it."

  # Minds
  kept_creature: You give {chunk} to {creature}, and no longer know what it was. It holds {level:.2f} XP.
  gives_creature: "{name} gives {creature} something to remember."
  tier_1_gained: The {kind} goes still, like someone hearing themselves called. Its name is {name}.
  tier_2_gained: "{name} tries a few words, and finds that it knows who gave them."
  tier_3_gained: "{name} looks round the room as a host does. Nothing here will ambush its keepers now."
  tier_3_lost: "{name} no longer seems sure whose room this is."
  tier_2_lost: "{name} opens its mouth, and the words have gone."
  tier_1_lost: "{name} stops answering to anything. It is only a {kind}."
  greeting:
    - '{name} lifts its head. "{you}. You gave me your memory of the {gift}."'
    - '"{you}," says {name}, carefully, so as not to wear it out. "You told me about the {gift}."'

  # Building
  unnamed: An Unnamed Room
  undescribed: The walls have not made up their minds. Nobody has said yet what this place is like.
  dim: "{opening} The rest has gone dim."
  half_remembered: There was something about this place. Somebody was fond of it, you think.
  dug: You press {chunk} into the wall until it gives. The {exit} exit now leads to {name}, which will half fade in {lasts} if nobody comes.
  digs: "{name} opens a new exit: {exit}."
  bad_exit: An exit is 1 to 16 letters (a to z) and hyphens.
  exit_taken: There is an exit called {exit} here already.
  reserved: '"{word}" is reserved by CLEAR, the language of this world. Choose other words.'
  dig_not_yours: This room is {owner}'s, and only they can dig from it.
  dug_here_before: You have dug from this room once already. Go on from a room of your own.
  bad_room_name: A room's name has {shortest} to {longest} characters, and no square brackets or double quotes.
  bad_description: Write at least {shortest} characters, and {longest} at most in all; that would make {length}.
  seed_room: This room is the city's own, and is not for citizens to change.
  not_your_room: This room is {owner}'s, and you have no leave to do that.
  described: The room listens, and becomes so.
  appended: The room makes space for that.
  named: This is {name}.
  bad_hours: A permit lasts more than 0 hours, and at most {most:,}.
  permitted: "{name} may describe and name this room."
  permitted_for: "{name} may describe and name this room for {lasts}."
  no_permit: "{name} has no permit for this room."
  revoked: "{name} may no longer change this room."
  needs_no_keeping: The city remembers this room by itself. Name a creature, or keep a dug room.
  kept_room: You leave {chunk} in the walls. {name} will take {lasts} to half fade.
  gives_room: "{name} leaves a memory in the walls, and the room comes into focus."

  # Answers. These are CLEAR, and the gate ends each with the time.
  answer_room: The room is {room}, with the key {key}.
  answer_creature: The room holds {creature}, {kind}-{id}, with {hp} HP of {max_hp} HP.
  answer_exits: The exits of the room are {exits}.
  answer_alone: No other citizen is here.
  answer_company: The other citizens here are {names}.
  answer_traces: The room remembers {names}.
  answer_where: The citizen {name} is in {room}.
  answer_level: The level of {name} is {level:.2f} XP.
  answer_attack: The attack of {name} is {attack} points.
  answer_hp: The citizen {name} has {hp:g} HP of {max_hp} HP.
  answer_chunks: The citizen {name} holds {count}.
  answer_count: "{room} holds {count}."
  no_such_citizen: No citizen is called {name}.
  no_such_room: No room is called {name}.
  not_visible: The {measure} of {name} is not visible to you.
