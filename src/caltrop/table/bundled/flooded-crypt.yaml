format: 1
game: drase
name: Flooded crypt
about: >-
  The party comes down the west stair for a relic in the north-east tomb, by one of three ways. The north gallery is dry
  and trapped. The dead lie under the pool to the east. The south passage is drowned, with one air pocket at M13.
  A necromancer waits unseen in the tomb, with two fougasses. The priests' own holy one still stands in the nave.
columns: 24
rows: 16
ground:
  solid: A1:X16
  stone: B6:E10 F8 G6:L10 H3:H5 H2:R3 S2:W7 M8:N8 O6:Q10 R7 I11:I13 I13:U13 U8:U12 M14
water:
  waist: G8:L10 M8:N8 I11
  deep: O6:Q10 M13:M14 U8
  flooded: I12:I13 J13:L13 N13:U13 U9:U12
height:
  1: B6:B10 V2:W4
doors:
  - {at: [5, 7, 5, 8], open: true}
  - {at: [18, 1, 18, 3]}
sides: [Party, Dead]
hazards:
  - kind: pitfall
    at: L2:L3
    side: Dead
    hint: The flagstones along this gallery ring hollow.
    hint_at: J2
    options: {spikes: true}
  - kind: beartrap
    at: H4
    side: Dead
    hint: A rusty chain runs under the rubble.
    hint_at: H5
    options: {difficulty: 12}
  - {kind: beartrap, at: P3, side: Dead, options: {difficulty: 17}}
  - {kind: caltrops, at: "M8:N8", side: Dead, options: {concealed: true, difficulty: 13}}
  - {kind: holy-fougasse, at: K6}
  - kind: poison-fougasse
    at: Q2
    side: Dead
    hint: The air is bitter with wolfsbane.
    hint_at: O2
    options: {concealed: true}
  - {kind: foul-gas-fougasse, at: T7, side: Dead, options: {concealed: true}}
  - {kind: giant-crossbow, at: V3, side: Dead, options: {loaded: true}}
tokens:
  - {name: Corvin, at: D8, options: {who: adventurer}}
  - {name: Ilsabet, at: C7, options: {who: mage}}
  - {name: Brannock, at: D9, options: {who: veteran}}
  - {name: Nerys, at: C9, options: {who: adventurer, swims: true}}
  - {name: Necromancer, at: W2, side: Dead, hidden: true, options: {who: mage}}
  - {name: Bone guard 1, at: W3, side: Dead, hidden: true, options: &guard {who: soldier, breathes-water: true}}
  - {name: Bone guard 2, at: V4, side: Dead, hidden: true, options: *guard}
  - name: Drowned 1
    at: P7
    side: Dead
    hidden: true
    options: &drowned {who: bandit, swims: true, breathes-water: true}
  - {name: Drowned 2, at: P10, side: Dead, hidden: true, options: *drowned}
  - {name: Crypt bat, at: K9, side: Dead, options: {who: goblin, flies: true, hp: 6}}
forecast:
  attackers: Party
  goal: W5:W6
