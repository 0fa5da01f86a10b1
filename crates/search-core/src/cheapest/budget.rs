//! The limits of a loop: a meter, or none. With none, every check compiles to nothing.

use crate::run::Account;
use crate::support::machine::IS_SPARE_ROOM_FREE;
use crate::{Limit, Meter, Search};

/// With no limit to keep, a buffer that reaches this size asks for `OWN_MAPPING_BYTES` at once.
pub(super) const LARGE_BUFFER_BYTES: usize = if IS_SPARE_ROOM_FREE { 1 << 20 } else { usize::MAX };
/// Even glibc maps so much apart from its heap. The buffer then grows in place, only the pages that are
/// written cost memory, and they go back to the system when it is freed.
pub(super) const OWN_MAPPING_BYTES: usize = 33 << 20;

/// A smaller buffer grows by this factor, since to grow it costs more than its spare room does.
const TINY_BUFFER_BYTES: usize = 16 << 10;
const TINY_GROWTH: usize = 8;

const STATES_PER_POLL: u64 = 1024;

pub(crate) trait Budget {
    fn meter(&mut self) -> Option<&mut Meter>;

    /// Runs `work` with a meter to allocate through. With no limits, that is a fresh one.
    fn allocate<T>(&mut self, work: impl FnOnce(&Meter) -> T) -> T {
        match self.meter() {
            Some(meter) => work(meter),
            None => work(&Search::new().meter()),
        }
    }

    /// Makes room for one more item.
    #[inline(always)]
    fn make_room<T>(&mut self, buffer: &mut Vec<T>) -> Result<(), Limit> {
        if buffer.len() < buffer.capacity() { Ok(()) } else { self.grow(buffer) }
    }

    #[cold]
    #[inline(never)]
    fn grow<T>(&mut self, buffer: &mut Vec<T>) -> Result<(), Limit> {
        let more = if self.meter().is_some() {
            1
        } else if size_of_val(&buffer[..]) >= LARGE_BUFFER_BYTES {
            OWN_MAPPING_BYTES / size_of::<T>()
        } else {
            grow_small(buffer);
            return Ok(());
        };
        self.allocate(|meter| meter.reserve(buffer, more))
    }

    #[inline(always)]
    fn push<T>(&mut self, buffer: &mut Vec<T>, item: T) -> Result<(), Limit> {
        self.make_room(buffer)?;
        buffer.push(item);
        Ok(())
    }

    /// Raises `account` to `bytes`.
    #[inline(always)]
    fn spend(&mut self, account: &mut Account, bytes: usize) -> Result<(), Limit> {
        match self.meter() {
            Some(meter) => meter.raise(account, bytes),
            None => Ok(()),
        }
    }

    /// Closes the `account` of something that has been freed.
    fn release(&mut self, account: &mut Account) -> Result<(), Limit> {
        match self.meter() {
            Some(meter) => meter.charge(account, 0),
            None => Ok(()),
        }
    }

    /// Records that the search has come to a state `depth` moves from the start.
    #[inline(always)]
    fn reach(&mut self, depth: usize) -> Result<(), Limit> {
        match self.meter() {
            Some(meter) => meter.go_to(depth),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn count_state(&mut self) -> Result<(), Limit> {
        let Some(meter) = self.meter() else { return Ok(()) };
        meter.count(1)?;
        // One state may have very many moves.
        if meter.tally.states.is_multiple_of(STATES_PER_POLL) { meter.poll() } else { Ok(()) }
    }

    /// Says that the puzzle has been asked for the moves of one more state, which may have taken long.
    #[inline(always)]
    fn count_expansion(&mut self) -> Result<(), Limit> {
        let Some(meter) = self.meter() else { return Ok(()) };
        meter.watch.count_state()?;
        meter.tick(1)
    }

    #[inline(always)]
    fn most_moves(&mut self) -> usize {
        self.meter().map_or(usize::MAX, |meter| meter.options.max_depth)
    }
}

pub(crate) struct Unlimited;

impl Budget for Unlimited {
    #[inline(always)]
    fn meter(&mut self) -> Option<&mut Meter> {
        None
    }
}

impl Budget for Meter {
    #[inline(always)]
    fn meter(&mut self) -> Option<&mut Meter> {
        Some(self)
    }
}

fn grow_small<T>(buffer: &mut Vec<T>) {
    let growth = if size_of_val(&buffer[..]) < TINY_BUFFER_BYTES { TINY_GROWTH } else { 2 };
    buffer.reserve(buffer.len() * (growth - 1));
}
