//! Counts states by their distance.

use super::layers::Layers;
use crate::ordered::Purpose;
use crate::{Limit, Meter, Puzzle, Search, Stats, Stopped};

/// Every reachable state, counted by distance.
///
/// ```
/// use search_core::{Search, from_fn};
///
/// let ring = from_fn(|&n: &u8| [((), (n + 1) % 6), ((), (n + 5) % 6)], |_| false);
/// let census = Search::new().census(&ring, [0])?;
/// assert_eq!(census.layers(), [1, 2, 2, 1]);
/// assert_eq!(census.total(), 6);
/// assert_eq!(census.depth(), 3);
/// assert_eq!(census.stats().states(), 6);
/// assert_eq!(census.map(|n| format!("seat {n}")).farthest(), ["seat 3"]);
/// # Ok::<(), search_core::Stopped>(())
/// ```
#[derive(Clone, Debug)]
pub struct Census<State> {
    layers: Vec<u64>,
    farthest: Vec<State>,
    stats: Stats,
}

impl<State> Census<State> {
    /// How many states lie at each distance, from 0 on.
    pub fn layers(&self) -> &[u64] {
        &self.layers
    }

    /// How many states there are in all.
    pub fn total(&self) -> u64 {
        self.layers.iter().sum()
    }

    /// The greatest distance.
    pub fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    /// The states at the greatest distance, as many as [`Search::keep_farthest`] allows: by rank
    /// if the puzzle has a ranking, and otherwise by least path.
    pub fn farthest(&self) -> &[State] {
        &self.farthest
    }

    /// What the search cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The same census, with the farthest states unpacked into another type.
    pub fn map<T>(self, unpack: impl FnMut(State) -> T) -> Census<T> {
        let farthest = self.farthest.into_iter().map(unpack).collect();
        Census { layers: self.layers, farthest, stats: self.stats }
    }
}

impl Search {
    /// Counts the states at each distance from the nearest of `starts`. Goals are not special.
    ///
    /// A ranked puzzle needs three bits for each rank. One with a [`Structure`](crate::Structure)
    /// needs only its last few layers.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let ring = from_fn(|&n: &u8| [((), (n + 1) % 6), ((), (n + 5) % 6)], |_| false);
    /// let census = Search::new().census(&ring, [0])?;
    /// assert_eq!(census.layers(), [1, 2, 2, 1]);
    /// assert_eq!(census.farthest(), [3]);
    /// # Ok::<(), search_core::Stopped>(())
    /// ```
    ///
    /// # Errors
    /// If a limit stops the search. The finished layers are in [`Stopped::layers`].
    pub fn census<P: Puzzle>(
        &self,
        puzzle: &P,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Result<Census<P::State>, Stopped> {
        let mut meter = self.meter();
        let mut layers = Layers::new(puzzle, starts, Purpose::Census, &mut meter);
        match self.farthest_states(puzzle, &mut layers, &mut meter) {
            Ok(farthest) => {
                Ok(Census { layers: layers.take_sizes(), farthest, stats: meter.stats() })
            }
            Err(limit) => Err(meter.stopped(limit, layers.take_sizes())),
        }
    }

    /// Grows `layers` to their end, and takes the states that the census keeps of the last.
    fn farthest_states<P: Puzzle>(
        &self,
        puzzle: &P,
        layers: &mut Layers<P::State>,
        meter: &mut Meter,
    ) -> Result<Vec<P::State>, Limit> {
        let mut may_grow = true;
        while may_grow {
            may_grow = layers.advance(puzzle, meter)?;
        }
        layers.take_farthest(puzzle, self.farthest, meter)
    }
}
