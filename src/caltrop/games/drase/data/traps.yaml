traps:
  pitfall:
    about: A covered hole. Uncovered, it is plain to see.
    rule: DT8
    takes-movement: yes
    spike-damage: 5
    reusable: yes
    dug: yes
    build:
      minutes: 240
      shovel-minutes: 60
      needs: ["branches, earth or plants to hide it", "spikes, if it is to have them"]
  beartrap:
    about: Steel jaws that close on a foot. Also called a mantrap.
    rule: DT9
    holds: yes
    move-damage: 5
    unit: trap
    build:
      materials: {steel beartraps: 1}
      needs: [a smith to forge it, somewhere to hide it]
