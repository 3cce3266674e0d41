# How `coloma test` treats this game.

testing:
  # Every example starts from here, with each shuffle leaving the order as written.
  set_up: [set_up]
