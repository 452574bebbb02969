weapons:
  spell-mast-land:
    name: Spell Mast (Land)
    about: A crystal-topped pole on a four-wheeled carriage.
    cost: 5000
    weight: 100
    size: [2, 2, 4]
    mast: {range: 100, chains: 2}
    cart: yes
  spell-mast-naval-small:
    name: Spell Mast (Naval - Small)
    about: Part of a small ship's mast.
    cost: 15000
    weight: 500
    size: [3, 3, 6]
    mast: {range: 200, chains: 4}
  spell-mast-naval-medium:
    name: Spell Mast (Naval - Medium)
    about: Part of a middling ship's mast.
    cost: 30000
    weight: 1500
    size: [3, 3, 8]
    mast: {range: 300, chains: 8}
  spell-mast-naval-large:
    name: Spell Mast (Naval - Large)
    about: Part of a great ship's mast, 20 m high.
    cost: 50000
    weight: 3000
    size: [3, 3, 10]
    mast: {range: 400, chains: 16}
  mortar:
    name: Mortar
    about: A tube that throws pots by magic. It runs on mana, but no amount is given.
    cost: 4000
    weight: 15
    range: [30, 60]
    traits: [pot-mortar]
    portable: yes
  bombard:
    name: Bombard
    about: The mortar's big brother, with twice the reach.
    cost: 10000
    weight: 150
    range: [60, 120]
    traits: [pot-mortar]
    size: [2, 2]
  giant-crossbow:
    name: Giant Crossbow
    about: The common heavy crossbow, often on a pivot.
    cost: 2000
    damage: 3d10
    type: pierce
    against: endurance
    weight: 12
    range: [60, 240]
    loading: 2
    traits: [sundering, variable-cut]
    cart: yes
    least-crew: 2
  naval-arcane-crossbow:
    name: Naval Arcane Crossbow
    about: A ship's swivel bow for picking off distant people.
    cost: 5000
    damage: 3d10
    type: pierce
    against: endurance
    weight: 30
    range: [100, 300]
    loading: 2
    cooperative: yes
    mana: 1
    traits: [sundering, variable-cut, cover-piercer, magic-scaling]
  naval-arcane-crossbow-firestarter:
    like: naval-arcane-crossbow
    name: Naval Arcane Crossbow (Firestarter)
    about: Lights small fires from a safe distance.
    cost: 15000
    weight: 50
    traits: [sundering, variable-cut, cover-piercer, magic-scaling, firestarter]
  naval-arcane-crossbow-spellslinger:
    like: naval-arcane-crossbow
    name: Naval Arcane Crossbow (Spellslinger)
    about: Any mage can send a spell with its bolt.
    cost: 25000
    weight: 60
    traits: [sundering, variable-cut, cover-piercer, magic-scaling, spellslinger]
  scorpio:
    name: Scorpio
    about: A light torsion engine, drawn by levers. Only advanced states have them.
    cost: 5000
    damage: 3d10
    type: pierce
    against: endurance
    weight: 12
    range: [60, 240]
    traits: [sundering, variable-cut]
    portable: yes
    cart: yes
  firefly-ballista:
    name: Firefly Ballista
    about: The heaviest engine worth aiming at one person. Only advanced states have them.
    cost: 15000
    damage: 5d10
    type: pierce
    against: endurance
    weight: 100
    range: [120, 360]
    loading: 4
    cooperative: yes
    traits: [sundering, variable-cut]
    cart: yes
  bucket-ballista:
    name: Bucket Ballista
    about: Showers a patch of ground with darts.
    cost: 15000
    damage: 2d10
    type: pierce
    area: 3
    weight: 100
    range: [30, 120]
    loading: 4
    cooperative: yes
    traits: [variable-cut]
