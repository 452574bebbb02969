format: 1
game: rqg
name: Trollkin cave
about: >-
  The trollkin have strewn their cave mouth with caltrops, and strung a wire across the side crawl.
  Drag Rurik east into the cave. He is not looking at his feet.
columns: 24
rows: 15
ground:
  grass: A1:F4 A12:E15
  stone: J1:X15
  soft: K12:P13
  solid: >-
    J1:X1 J15:X15 X2:X14 I1:I4 I14:I15 J2:P5 Q2:R3 J10:P11 I10:I11 J14:Q14 V2:W2 W13:W14 S8:S9
water:
  shallow: T12:V13
walls:
  - [20.0, 1.0, 20.0, 3.1]
  - [20.0, 4.5, 23.5, 4.5]
doors:
  - at: [20.0, 3.1, 20.0, 4.5]
sides: [Adventurers, Trollkin]
hazards:
  - kind: caltrops
    at: K6:L9
    side: Trollkin
    hint: Scuffed dust, as if someone had swept it.
    hint_at: I7
    options: {count: 7, conceal: 55, conceal-roll: 31}
  - kind: trip-wire
    at: L12:L13
    side: Trollkin
    options: {count: 4}
  - kind: stakes
    at: M12:N13
    side: Trollkin
    options: {poison: 10, paralysing: yes, onset: 1}
  - kind: caltrops
    at: P6:P7
    side: Trollkin
tokens:
  - {name: Rurik, at: D8, options: {who: rurik}}
  - {name: Yanna, at: C7, options: {who: human, armor: 2, dex: 16, scan: 65, search: 55, watch: looking}}
  - {name: Borvald, at: C9, options: {who: human, siz: 16, con: 14, armor: 3, watch: alert}}
  - {name: Soot, at: B8, choices: auto, options: {who: shadowcat}}
  - {name: Sentry, at: R7, side: Trollkin, options: {who: trollkin, conceal: 55, watch: alert}}
  - {name: Slinger, at: U10, side: Trollkin, hidden: yes, options: {who: trollkin, conceal: 55}}
  - {name: Overseer, at: V4, side: Trollkin, hidden: yes, options: {who: dark-troll}}
forecast:
  attackers: Adventurers
  goal: U6:W8
  build_in: J2:R14
  budget:
    people: 3
    hours: 0.5
    materials: {caltrops: 120, stakes: 60}
