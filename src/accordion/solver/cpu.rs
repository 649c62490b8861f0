//! Chooses at run time between two compilations of the same search.

use super::budget::Cutoff;
use super::search::{Goal, Search};

/// The instructions that a search may use.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Instructions {
    /// AVX2 and the bit-manipulation extensions if the CPU has them, and otherwise the portable set.
    #[default]
    Fastest,
    /// Only the instructions that the build's target guarantees.
    Portable,
}

impl Instructions {
    /// Runs [`Search::reaches`], as compiled for these instructions.
    pub(super) fn reaches(self, search: &mut Search<'_>, goal: Goal) -> Result<bool, Cutoff> {
        #[cfg(target_arch = "x86_64")]
        if matches!(self, Instructions::Fastest) && x86::is_supported() {
            #[allow(unsafe_code)]
            // SAFETY: the CPU has just been seen to have every feature that the function enables.
            return unsafe { x86::reaches(search, goal) };
        }
        search.reaches(goal)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Cutoff, Goal, Search};

    /// Returns whether this CPU has every feature that [`reaches`] enables.
    pub(super) fn is_supported() -> bool {
        is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2")
    }

    /// Runs [`Search::reaches`] with the optional features enabled.
    ///
    /// Everything that the search spends time in is `#[inline(always)]`, and so is compiled into this
    /// function with the same features.
    #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
    pub(super) fn reaches(search: &mut Search<'_>, goal: Goal) -> Result<bool, Cutoff> {
        search.reaches(goal)
    }
}
