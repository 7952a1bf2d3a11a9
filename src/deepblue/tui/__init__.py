"""The full-screen front end. It draws and reads keys; the table decides everything else.

`full_screen` is the way in, and `router` builds each screen that another asks for. `kit` knows no game.
`scene` is the interface between the shared screens and a game's own, which are in a folder for each game.
"""
