format: 1
game: drase
name: Hold the pass
about: >-
  A raiding column comes up the pass from the west, and seven defenders have had a day to dig in. The road is barred,
  which turns riders toward the gap under the north crag, where the pits and the rocks wait. Men on foot can climb
  through anywhere, slowly, under the scorpio and the ballista. Start combat, and save the oil for a crowd.
columns: 30
rows: 18
ground:
  grass: A1:AD18
  soft: L4:V15
  firm: A9:AD10
  forest: A1:G3 A16:L18 I14:L15
  stone: P3:T4
  solid: H1:AD2 L3:O3 U3:AD3 M17:AD18 P16:X16
water:
  shallow: F4:F15
  waist: F4:F6 F13:F15
height:
  2: P3:T4
  1: U4:W4
sides: [Defenders, Raiders]
hazards:
  - {kind: abatis, at: "N13:N16", side: Defenders}
  - {kind: cheval-de-frise, at: "N9:N10", side: Defenders}
  - {kind: implanted-spikes, at: "N7:N8 N11:N12", side: Defenders}
  - {kind: caltrops, at: "L8:L11", side: Defenders, options: {concealed: true}}
  - {kind: caltrops, at: "R5:R6", side: Defenders}
  - {kind: pitfall, at: "P5:Q6", side: Defenders, options: {size: 2, spikes: true}}
  - {kind: beartrap, at: "O8 O12 P14", side: Defenders}
  - {kind: ditch, at: "T7:T13", side: Defenders}
  - {kind: mound, at: "U7 U13", side: Defenders}
  - {kind: improved-mound, at: "U8:U12", side: Defenders}
  - {kind: oil-fougasse, at: R10, side: Defenders, options: {facing: west, concealed: true}}
  - {kind: smoke-fougasse, at: X14, side: Defenders}
  - {kind: scorpio, at: V8, side: Defenders, options: {loaded: true}}
  - {kind: bucket-ballista, at: V12, side: Defenders, options: {loaded: true}}
  - {kind: mortar, at: Z13, side: Defenders, options: {pots: 3, quicklime: 9}}
  - {kind: spell-mast-land, at: W10, side: Defenders}
tokens:
  - {name: Ilsabet, at: V10, options: {who: mage}}
  - {name: Apprentice, at: Y10, options: {who: bandit, magic: 2}}
  - {name: Corvin, at: W8, options: {who: adventurer}}
  - {name: Marta, at: W12, options: {who: soldier}}
  - {name: Odo, at: W13, options: {who: soldier}}
  - {name: Tamsin, at: AA13, options: {who: soldier}}
  - {name: Brannock, at: R4, options: {who: adventurer, rocks: 6, cauldrons: 1, quicklime: 1}}
  - {name: Warlord, at: B9, side: Raiders, options: {who: knight}}
  - {name: Rider 1, at: C8, side: Raiders, options: &rider {who: rider}}
  - {name: Rider 2, at: C11, side: Raiders, options: *rider}
  - {name: Rider 3, at: B7, side: Raiders, options: *rider}
  - {name: Rider 4, at: B12, side: Raiders, options: *rider}
  - {name: Sergeant, at: D9, side: Raiders, options: {who: veteran}}
  - {name: Spear 1, at: E8, side: Raiders, options: &spear {who: soldier}}
  - {name: Spear 2, at: E9, side: Raiders, options: *spear}
  - {name: Spear 3, at: E10, side: Raiders, options: *spear}
  - {name: Spear 4, at: E11, side: Raiders, options: *spear}
  - {name: Spear 5, at: D10, side: Raiders, options: *spear}
  - {name: Goblin 1, at: H15, side: Raiders, hidden: true, options: &goblin {who: goblin}}
  - {name: Goblin 2, at: I16, side: Raiders, hidden: true, options: *goblin}
  - {name: Wolf, at: H17, side: Raiders, hidden: true, options: {who: wolf}}
forecast:
  attackers: Raiders
  goal: AD7:AD12
  build_in: J4:U16
  rounds: 20
  budget:
    people: 7
    hours: 12
    silver: 300
    tools: {shovel: 7}
    materials: {caltrops: 120, wood: 160, spikes: 60, trees: 2, beartraps: 4, containers: 1, oil: 10}
    builders: {crew: "mage, 6 soldier"}
