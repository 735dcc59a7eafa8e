//! Sources of random numbers. Their sequences are stored in every replay, so they never change.

use crate::spec::Source;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Generator {
    source: Source,
    state: u64,
    /// The bits that last fell out of the 32-bit register, or its low bits after its last XOR.
    output: u32,
}

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
const SHIFT_16_AT_POWER_ON: u64 = 0x8988;
const SHIFT_32_TAPS: u32 = 0x04c1_1db7;

fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl Generator {
    pub fn new(source: Source, seed: u32, raw: bool) -> Self {
        let seed = if raw { seed.into() } else { mix(u64::from(seed).wrapping_add(GOLDEN_GAMMA)) };
        // A shift register with nothing in its tapped bits would stay empty.
        let state = match source {
            Source::Mixer => seed,
            Source::Congruence => seed & 0xffff_ffff,
            Source::Shift16 if seed & 0xfffe == 0 => SHIFT_16_AT_POWER_ON,
            Source::Shift16 => seed & 0xffff,
            Source::Shift32 | Source::Shift32Latched => (seed & 0xffff_ffff).max(1),
        };
        Self { source, state, output: 0 }
    }

    /// A stream for garbage holes, apart from the pieces' own.
    pub fn for_holes(seed: u32) -> Self {
        Self::new(Source::Mixer, !seed, false)
    }

    #[inline(always)]
    pub fn skip(&mut self, mut steps: u32) {
        match self.source {
            Source::Mixer => self.state = self.state.wrapping_add(GOLDEN_GAMMA.wrapping_mul(steps.into())),
            // The bits that seven steps feed in are all in the register already.
            Source::Shift16 => {
                let after = |state: u64, stride: u32| {
                    (state >> stride | (state >> 1 ^ state >> 9) << (16 - stride)) & 0xffff
                };
                while steps > 7 {
                    self.state = after(self.state, 7);
                    steps -= 7;
                }
                self.state = after(self.state, steps);
            }
            _ => self.step_singly(steps),
        }
    }

    #[inline(never)]
    fn step_singly(&mut self, steps: u32) {
        if self.source == Source::Congruence {
            (0..steps).for_each(|_| self.state = (self.state * 0x41c6_4e6d + 12345) & 0xffff_ffff);
        } else {
            (0..steps).for_each(|_| self.shift_32());
        }
    }

    fn shift_32(&mut self) {
        let fell_out = (self.state >> 31) as u32;
        let register = ((self.state as u32) << 1) ^ (fell_out * SHIFT_32_TAPS);
        self.state = register.into();
        match self.source {
            Source::Shift32Latched if fell_out == 1 => self.output = register,
            Source::Shift32Latched => {}
            _ => self.output = self.output << 1 | fell_out,
        }
    }

    /// A byte of the present state, without a step.
    pub fn peek(&self) -> u32 {
        let bits = match self.source {
            Source::Mixer => mix(self.state),
            Source::Congruence => self.state >> 17,
            Source::Shift16 => self.state >> 8,
            Source::Shift32 | Source::Shift32Latched => self.state >> 24,
        };
        bits as u32 & 0xff
    }

    /// Another byte of it.
    pub fn peek_low(&self) -> u32 {
        (if self.source == Source::Mixer { mix(self.state) >> 8 } else { self.state }) as u32 & 0xff
    }

    /// Steps on to a number below `bound`, which is from 1 to 256.
    pub fn below(&mut self, bound: u32) -> u32 {
        let bits = bound.next_power_of_two().trailing_zeros();
        let mask = (1 << bits) - 1;
        match self.source {
            Source::Mixer => {
                self.skip(1);
                (((mix(self.state) >> 32) * u64::from(bound)) >> 32) as u32
            }
            Source::Congruence => {
                self.skip(1);
                (self.state as u32 >> 10 & 0x7fff) % bound
            }
            Source::Shift32Latched => {
                self.output = 0;
                self.skip(bits);
                (self.output & mask) % bound
            }
            Source::Shift16 | Source::Shift32 => loop {
                self.skip(bits);
                let fresh = if self.source == Source::Shift16 {
                    (self.state >> (16 - bits)) as u32
                } else {
                    self.output
                };
                if fresh & mask < bound {
                    break fresh & mask;
                }
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_16_bit_register_follows_its_known_sequence() {
        let mut generator = Generator::new(Source::Shift16, 0x8988, true);
        for expected in [0x44c4, 0x2262, 0x1131, 0x0898] {
            generator.skip(1);
            assert_eq!(generator.state, expected);
        }
    }

    #[test]
    fn a_skip_equals_single_steps() {
        for source in [Source::Mixer, Source::Congruence, Source::Shift16, Source::Shift32] {
            let mut stepped = Generator::new(source, 7, false);
            let mut skipped = stepped;
            (0..100).for_each(|_| stepped.skip(1));
            skipped.skip(100);
            assert_eq!(stepped.state, skipped.state, "{source:?}");
        }
    }
}
