//! 64-bit FNV-1a. Its results are stored, so it must never change, which rules out `std::hash`.

pub(crate) struct Digest(u64);

impl Digest {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = u64>) {
        for number in numbers {
            self.bytes(&number.to_le_bytes());
        }
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
