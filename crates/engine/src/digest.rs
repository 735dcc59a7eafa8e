//! 64-bit FNV-1a. Its results are stored, so it must never change, which rules out `std::hash`.

const PRIME: u64 = 0x100_0000_01b3;

pub(crate) struct Digest(u64);

impl Digest {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(PRIME);
        }
    }

    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = u64>) {
        for number in numbers {
            // Most numbers are small, and a zero byte only multiplies.
            match number.to_le_bytes() {
                [low, high, ..] if number >> 16 == 0 => {
                    self.bytes(&[low]);
                    self.0 = (self.0 ^ u64::from(high)).wrapping_mul(const { PRIME.wrapping_pow(7) });
                }
                bytes => self.bytes(&bytes),
            }
        }
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
