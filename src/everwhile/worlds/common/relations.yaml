# A folder's world has each of these whose field exists. Pages and MUD clients draw maps from them.
exits:
  description: The rooms that a room's exits lead to.
  component: exits
  field: exits
  verb: travel
