//! The hidden layer in vector registers. Every path gives the same integers.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

#[cfg(target_arch = "x86_64")]
pub(crate) use avx2::Avx2;
pub(crate) use portable::Portable;

use crate::model::Row;

/// An instruction set that this processor is known to have.
pub(crate) trait Instructions: Copy {
    type Lanes: Lanes;

    fn load(self, row: &Row) -> Self::Lanes;
}

/// A sum for each hidden unit. All arithmetic wraps.
pub(crate) trait Lanes: Copy {
    fn store(self, row: &mut Row);
    fn add_row(self, row: &Row) -> Self;
    /// Adds `row` times `sign`, which is 1 or -1.
    fn add_signed(self, row: &Row, sign: i16) -> Self;
    /// Clips each sum, squares and halves it, and weighs the results.
    fn output(self, weights: &Row) -> i32;
}

#[cfg(test)]
mod tests {
    use bestreply_gametree::Rng;

    use super::*;
    use crate::model::WIDTH;

    fn agrees_with_plain_arithmetic(lanes: impl Instructions) {
        let mut rng = Rng::new(1);
        for reach in [300, 1000, 32768].repeat(50) {
            let [a, b, c, weights] = [(); 4].map(|()| {
                Row(std::array::from_fn(|_| (rng.below(2 * reach) as i32 - reach as i32) as i16))
            });
            let sums = lanes.load(&a).add_row(&b).add_signed(&c, -1).add_signed(&a, 1).add_row(&b);
            let expected: [i16; WIDTH] = std::array::from_fn(|i| {
                a.0[i].wrapping_mul(2).wrapping_add(b.0[i].wrapping_mul(2)).wrapping_sub(c.0[i])
            });
            let mut stored = Row::ZERO;
            sums.store(&mut stored);
            assert_eq!(stored.0, expected);
            let output = expected.iter().zip(weights.0).fold(0i32, |total, (&sum, weight)| {
                total.wrapping_add(i32::from(sum.clamp(0, 255)).pow(2) / 2 * i32::from(weight))
            });
            assert_eq!(sums.output(&weights), output);
        }
    }

    #[test]
    fn every_path_agrees_with_plain_arithmetic() {
        agrees_with_plain_arithmetic(Portable);
        #[cfg(target_arch = "x86_64")]
        if let Some(lanes) = Avx2::detect() {
            agrees_with_plain_arithmetic(lanes);
        }
    }
}
