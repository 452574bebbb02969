/* Rurik over ten cells of seven caltrops, with every figure a constant: as fast as this one crossing can be. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state;

static inline int d(int sides) {
    uint64_t z = state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return 1 + (int)(((z ^ z >> 31) >> 32) * sides >> 32);
}

static inline int through(int armor) {
    int roll = d(100);
    if (roll > 67) return 0;
    if (roll <= 3) return 16;
    int damage = d(4) + d(4) + (roll <= 13 ? d(4) + d(4) : 0) - armor;
    return damage > 0 ? damage : 0;
}

static inline int least(int a, int b) { return a < b ? a : b; }

int main(int argc, char **argv) {
    long runs = atol(argv[1]), fallen = 0, all_lost = 0;
    for (long run = 0; run < runs; run++) {
        int legs[2] = {0, 0}, lost = 0, down = 0;
        for (int cell = 0; cell < 10 && !down; cell++) {
            if (d(4) > 2 || d(10) > 7) continue;
            int rolls[2] = {d(10), d(10)};
            for (int leg = 0; leg < 2; leg++) {
                if (rolls[leg] < rolls[1 - leg]) continue;
                int blow = through(6);
                legs[leg] += blow;
                lost += least(blow, 10);
                down |= legs[leg] >= 5 || lost >= 12;
            }
        }
        for (int attacks = down ? d(3) : 0; attacks; attacks--) {
            if (d(10) > 7) continue;
            int at = d(20);
            lost += least(through(9), at <= 8 ? 10 : at >= 13 && at <= 18 ? 8 : 99);
        }
        fallen += down;
        all_lost += lost;
    }
    printf("%f\n", (double)fallen / runs);
    return all_lost == 0;
}
