fougasses:
  oil:
    name: oil fougasse
    about: Throws burning oil forwards.
    wide: 3
    long: 5
    in-front: yes
    damage: 10
    type: fire
    inflicts: {burning: 2}
    leaves: Burning (Strong)
    rounds: 3
    build: &brewed
      silver: 100
      talents: [Potion Brewing]
      materials: {covered containers of 15 litres or more: 1, kg of oil: 10}
      needs: [a pit can serve as the container, any liquid that burns can serve as the oil]
  poison:
    name: poison fougasse
    about: Sprays water steeped with a strong plant poison.
    damage: 10
    type: poison
    inflicts: {poisoned: 2}
    leaves: Poisoned (Strong)
    rounds: 3
    build: &watery
      <<: *brewed
      materials: {covered containers of 15 litres or more: 1, kg of poisoned water: 10}
      needs: [a pit can serve as the container]
  smoke:
    name: smoke fougasse
    about: Hurts nobody, and hides everybody.
    leaves: Heavy Obscuration
    rounds: 5
    blocks-sight: yes
    build:
      <<: *watery
      materials: {covered containers of 15 litres or more: 1, kg of ash: 5, kg of flour: 5}
  holy:
    name: holy fougasse
    about: A blast of blessed water and precious metal.
    damage: 10
    type: holy
    inflicts: {illuminated: 1}
    leaves: Hallowed (Strong)
    rounds: 3
    build:
      <<: *watery
      silver: 150
      talents: [Potion Brewing, Faith]
      materials: {covered containers of 15 litres or more: 1, kg of drinking water: 10}
      needs: [a pit can serve as the container, 50 sp of its price is silver or gold that goes into the mix]
  foul-gas:
    name: foul gas fougasse
    about: A cloud brewed from carrion.
    damage: 10
    type: necrotic
    inflicts: {rot: 1}
    leaves: Cursed (Strong)
    rounds: 3
    build:
      <<: *watery
      talents: [Potion Brewing, Necromancy]
      materials: {covered containers of 15 litres or more: 1, kg of drinking water: 10, kg of rotting flesh: 2}
