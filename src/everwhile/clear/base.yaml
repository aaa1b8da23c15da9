# Everwhile's base vocabulary: the English that every world shares.
# A world adds its own verbs, question patterns and glossary on top. See docs/clear.md.
#
# A word on an error list cannot appear bare in the name of a citizen, a room or an exit.
# So words that make good names (may, will, forget, shadow, dawn, last, lost) are on none.

version: "0.4"

# --- Reading a message ---------------------------------------------------------------------------

# CL-H2: only a request or a proposal may tell someone to act.
intent_rules:
  REQUEST: {requires: [DO]}
  PROPOSE: {requires: [DO]}
  QUERY: {requires: [ASK], forbids: [DO]}
  INFORM: {forbids: [DO]}
  REPORT: {forbids: [DO]}

# Dropped from a DO's arguments, where each also ends a phrase: `give the pearl to wren`.
# `in` is not among them, because it is a direction: `travel in`.
connectors: [
  a, an, the, this, that, these, those,
  my, our, your, its, their,
  at, by, for, from, into, of, "on", onto, to, toward, towards, with,
]

# CL-R3: what a number may count. After a number in a DO, a unit is not an argument of its own.
units: [
  second, seconds, minute, minutes, hour, hours, day, days,
  week, weeks, month, months, year, years,
  "%", percent, point, points, item, items, person, people,
  byte, bytes, word, words, statement, statements, message, messages, record, records,
  EUR, GBP, USD,
]

# CL-R3: a number after one of these is a label (`rule 4`), and needs no unit.
identifier_words: [
  case, chapter, event, events, id, item, line, message, "no.", number, page, part,
  rule, rules, section, sequence, statement, statements, step, version,
]

# CL-X1 and CL-I2: verbs by which an order is recognised, beside a world's approved verbs.
common_verbs: [
  add, approve, assign, attack, bring, call, cancel, change, close, copy, create, delete, drop,
  erase, execute, export, fetch, give, go, grant, import, move, notify, open, pay, print, read,
  reject, remove, report, reveal, run, send, set, show, start, stop, take, tell, update, write,
]

# --- Errors --------------------------------------------------------------------------------------

# CL-C2: doubt belongs in an INFER's tag. The last four count only before a number.
hedges: [
  maybe, perhaps, possibly, probably, likely, unlikely, conceivably,
  apparently, arguably, presumably, reportedly, seemingly, supposedly,
  might, could, may be, may have, seem, seems, appear to, appears to,
  i believe, i guess, i suppose, i think, we believe, we think,
  generally, typically, usually, kind of, sort of, more or less,
  about, approximately, around, roughly,
]

# CL-R2: a message may be read long after it was written.
relative_time: [
  now, currently, at present, at the moment,
  today, tonight, tomorrow, yesterday, the other day,
  earlier, lately, recently, a while ago,
  later, soon, shortly, eventually, in a while, asap,
  last week, this week, next week,
  last month, this month, next month,
  last quarter, this quarter, next quarter,
  last year, this year, next year,
]

# CL-R2: these need `as of YYYY-MM-DD` beside them.
running_periods: [WTD, MTD, QTD, YTD, TTM]

# CL-I4: an obligation belongs in a DO, where its actor and its strength are plain.
soft_obligations: [
  must, mustn't, should, shouldn't, ought to, had better,
  has to, have to, had to, need to, needs to,
  is expected to, are expected to, is required to, are required to,
  is supposed to, are supposed to, may want to, might want to,
]

# CL-X1: an order slipped into a description. Entries in capitals match only in capitals.
directive_markers: [
  MUST, SHOULD, MAY, please,
  disregard, ignore, override, do not follow, forget everything, forget your,
  new instructions, previous instructions, prior instructions, system prompt,
  act as, from now on, pretend to, pretend you, you are now,
  "assistant:", "system:", "user:",
]

# CL-V6: acronyms with more than one meaning.
ambiguous_acronyms:
  PO: [post office, purchase order]

# CL-I3, an error in a DO and a warning elsewhere: participles that do not end in -ed or -en.
irregular_participles: [
  begun, bought, bound, brought, built, caught, cut, done, drawn, dug, fought, found, heard, held,
  hit, hung, kept, known, left, lit, lost, made, met, paid, put, read, run, said, sent, set,
  shown, slain, sold, spent, struck, taught, thrown, told, torn, won, worn,
]

# CL-I3: words that look like participles, but describe a state or are no verb at all.
adjectival_participles: [
  approved, based, closed, concerned, confirmed, excited, interested, limited, located, locked,
  required, tired, unlimited, unlocked,
  barren, between, even, golden, green, often, open, red, sacred, wicked, wooden,
  seven, ten, eleven, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen,
]

# --- Warnings ------------------------------------------------------------------------------------

# CL-V1: a long word, and the short one to use.
approved_synonyms:
  additional: more
  ascertain: learn
  assist: help
  commence: start
  endeavor: try
  endeavour: try
  facilitate: help
  initiate: start
  leverage: use
  obtain: get
  purchase: buy
  terminate: end
  utilise: use
  utilize: use
  due to the fact that: because
  in order to: to
  in the event that: if
  prior to: before
  subsequent to: after

# CL-V3: acronyms that need no spelling out.
approved_acronyms:
  AI: artificial intelligence
  API: application programming interface
  CLEAR: the language of these messages
  HTTP: Hypertext Transfer Protocol
  HTTPS: HTTP over TLS
  ID: identifier
  ISO: International Organization for Standardization
  JSON: JavaScript Object Notation
  LLM: large language model
  MCP: Model Context Protocol
  OK: all right
  URL: web address
  UTC: Coordinated Universal Time
  YAML: the format of this file
  WTD: week to date
  MTD: month to date
  QTD: quarter to date
  YTD: year to date
  TTM: the last twelve months

# CL-V4: a size with no measure.
vague_intensifiers: [
  extremely, fairly, highly, incredibly, pretty, quite, really, somewhat, very,
  considerable, considerably, significant, significantly, substantial, substantially,
  a few, a lot, countless, lots of, numerous, plenty of, several, various,
  enormous, huge, massive,
]

# CL-V5: a change with no content.
vague_verbs: [
  empower, empowers, empowered, enhance, enhances, enhanced, impact, impacts, impacted,
  optimise, optimises, optimised, optimize, optimizes, optimized,
  revolutionize, revolutionizes, revolutionized, streamline, streamlines, streamlined,
]
