# Short forms for a world in a folder. Each applies only where the world has its verb.
l: look
exits: look
n: travel north
s: travel south
e: travel east
w: travel west
u: travel up
d: travel down
ne: travel northeast
nw: travel northwest
se: travel southeast
sw: travel southwest
north: travel north
south: travel south
east: travel east
west: travel west
up: travel up
down: travel down
northeast: travel northeast
northwest: travel northwest
southeast: travel southeast
southwest: travel southwest
in: travel in
out: travel out
go: travel
walk: travel
enter: travel
i: inventory
inv: inventory
get: take
x: examine
"'": say
":": emote
"?": help
