format: 1
game: rqg
name: Cavalry ford
about: >-
  Six lancers ride for the village. The river runs deep and fast except at the ford, where the villagers
  have sown caltrops. Stakes wait in the grass of the near bank.
columns: 30
rows: 18
ground:
  grass: A1:AD18
  firm: A8:AD11
  sand: L5:S14
  forest: A1:E3 Z1:AD3 A16:G18 X16:AD18
  solid: M1:R2 M17:R18
water:
  deep: N3:Q4 N15:Q16
  fast: N5:Q6 N13:Q14
  shallow: N7:Q12
height:
  1: Y5:AD14
sides: [Villagers, Lancers]
hazards:
  - kind: caltrops
    at: O7:P12
    side: Villagers
    options: {count: 6, conceal: 45}
  - kind: stakes
    at: T4:U7
    side: Villagers
    options: {poison: 8}
  - kind: trip-wire
    at: T12:T15
    side: Villagers
tokens:
  - {name: Dorasa, at: Z9, options: {who: human, armor: 2, conceal: 45, search: 50, watch: alert}}
  - {name: Harmast, at: Z11, options: {who: human, siz: 15, armor: 1, watch: alert}}
  - {name: Grey, at: D8, side: Lancers, options: {who: horse}}
  - {name: Bay, at: D10, side: Lancers, options: {who: horse}}
  - {name: Roan, at: C9, side: Lancers, options: {who: horse}}
  - {name: Dun, at: C11, side: Lancers, options: {who: horse}}
  - {name: Black, at: B8, side: Lancers, options: {who: horse}}
  - {name: Piebald, at: B10, side: Lancers, options: {who: horse}}
  - {name: Captain, at: D8, side: Lancers, rides: Grey, options: {who: human, armor: 5, scan: 50, watch: alert}}
  - {name: Lancer 1, at: D10, side: Lancers, rides: Bay, options: &lancer {who: human, armor: 3, watch: alert}}
  - {name: Lancer 2, at: C9, side: Lancers, rides: Roan, options: *lancer}
  - {name: Lancer 3, at: C11, side: Lancers, rides: Dun, options: *lancer}
  - {name: Lancer 4, at: B8, side: Lancers, rides: Black, options: *lancer}
  - {name: Lancer 5, at: B10, side: Lancers, rides: Piebald, options: *lancer}
forecast:
  attackers: Lancers
  goal: AD7:AD12
  build_in: L3:X16
  budget:
    people: 6
    hours: 4
    materials: {caltrops: 200, stakes: 150}
