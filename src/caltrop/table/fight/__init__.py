"""A HârnMaster swarm fight at the table, one action at a time. Every rule is called from `games.harn`.

`battle` is the state, `turns` says what comes next, and `commands` changes the state. Those three know nothing of the
journal, and take who touches whom from a `Contact`. `tracker` plays them in a saved game that has no map.
"""
