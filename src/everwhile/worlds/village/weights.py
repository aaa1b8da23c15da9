"""How much a narration matters to a resident. Each waking costs a call to a model."""

SCENERY = 0.0  # for people's eyes only
GLIMPSED = 0.1
NOTICED = 0.2
WAKING = 0.3
MEMORABLE = 0.5
PERSONAL = 0.6
MOMENTOUS = 0.8
