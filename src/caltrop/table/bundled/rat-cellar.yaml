format: 1
game: harn
name: Rat cellar
about: >-
  The innkeeper pays a farthing a tail. Press Start the fight, drag the rats onto Aldric, and then press Next action.
  More rats hide behind the casks to the north-east: drag them in and attack when the first swarm wavers.
  The store has a door that will cut a swarm in two, and vipers that nobody has mentioned.
columns: 18
rows: 13
ground:
  stone: A1:R13
  sand: M9:Q12 L10
  solid: A1:R1 A13:R13 A2:A5 A9:A12 R2:R12 B2:C4 B10:C12 G4 G10 K4 N3:N5 O5:P5 L8:L9 L11:L12 M8:Q8
water:
  shallow: H11:J12 I10
doors:
  - at: [11.5, 7.9, 11.5, 8.85]
sides: [Ratcatchers, Vermin]
tokens:
  - {name: Aldric, at: F7, options: {who: adventurer}}
  - {name: Dame Ysolde, at: E6, options: {who: knight}}
  - {name: Wren, at: C7, options: {who: hunter, missile: shortbow}}
  - {name: Potboy, at: E8, choices: auto, options: {who: villager}}
  - {name: Rats, at: K7, side: Vermin, options: {who: rats, count: 16}}
  - {name: Black rats, at: P3, side: Vermin, hidden: yes, options: {who: black-rats}}
  - {name: Vipers, at: P11, side: Vermin, hidden: yes, options: {who: vipers}}
forecast:
  rounds: 100
