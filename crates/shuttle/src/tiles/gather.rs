//! Reads many places in memory, in a loop so short that the processor has dozens of reads under way.

pub(super) struct Gather<'a, T> {
    places: Vec<&'a T>,
    values: Vec<T>,
}

impl<'a, T: Copy> Gather<'a, T> {
    pub(super) fn new() -> Self {
        Self { places: Vec::new(), values: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn gather(&mut self, places: impl Iterator<Item = &'a T>) -> &[T] {
        self.places.clear();
        self.places.extend(places);
        self.values.clear();
        self.values.extend(self.places.iter().map(|&&value| value));
        &self.values
    }
}
