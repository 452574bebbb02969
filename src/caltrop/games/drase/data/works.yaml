works:
  caltrops:
    about: Iron spikes that always land point up.
    rule: DF1
    damage: 2
    type: cut
    care-avoids: yes
    armor-avoids: yes
    build: {half-actions: 1, materials: {caltrops: 10}}
    remove: {half-actions: 2}
  cheval-de-frise:
    name: cheval de frise
    about: A spiked log, quick to shift.
    rule: DF2
    stops-mounted: yes
    difficult: 3
    hp: 20
    fire-vulnerable: yes
    movable: yes
    build: {minutes: 20, materials: {kg of wood: 40}}
    remove: {minutes: 20}
  implanted-spikes:
    name: implanted spikes
    about: Stakes that people walk between and horses cannot.
    rule: DF3
    stops-mounted: yes
    hp: 5
    fire-vulnerable: yes
    build: {minutes: 2, materials: {wooden spikes of 2 kg: 5}}
    remove: {minutes: 1}
  abatis:
    about: Felled trees, tied together with their sharpened crowns towards the enemy.
    rule: DF4
    stops-mounted: yes
    difficult: 3
    burns: yes
    unit: tree
    length: [2, 6]
    build: {minutes: 3, ground: forest, materials: {trees: 1}, needs: [rope or wire]}
    remove: {needs: ["a slow fire, or people to drag it apart"]}
  ditch:
    about: A trench one step deep.
    rule: DF5
    stops-mounted: yes
    jumpable: yes
    height: -1
    cover: inside
    build:
      <<: &digging
        minutes: 1440
        divided-by-power: yes
        shovel-minutes: 360
        large-shovel-minutes: 60
        large-shovel-power: 5
        ground: soft
      spoil: gives
    remove: *digging
  mound:
    about: A bank of earth one step high.
    rule: DF6
    height: 1
    build: {<<: *digging, spoil: takes}
    remove: *digging
  improved-mound:
    name: improved mound
    about: A mound with notches to shoot through.
    rule: DF7
    height: 1
    cover: beside
    build: {minutes: 10, on: mound}
    remove: {minutes: 10}
