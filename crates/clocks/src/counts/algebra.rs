//! From one solution of the equations to the shortest.
//!
//! Any two solutions differ by counts that change nothing, so adding each member of the kernel to
//! one solution gives every solution, once. The classic puzzle's kernel is trivial.

use search_core::{Meter, Stopped};

use crate::budget::{Budget, Work};
use crate::counts::combinations::{steps_through_kernel, visit_each};
use crate::counts::metric::Metric;
use crate::counts::shortest::Shortest;
use crate::linear::Generator;

/// The work of trying one multiple of a generator, and what each move adds to that.
const WORK_OF_TRY: Work = 100;
const WORK_OF_TRIED_COUNT: Work = 8;

/// Offers `counts` plus each member of the kernel. Costs `moves` steps for each.
pub(crate) fn offer_all(
    mut counts: Vec<u32>,
    kernel: &[Generator],
    shortest: &mut Shortest,
    meter: &mut Meter,
) -> Result<(), Stopped> {
    visit_each(steps_through_kernel(kernel), meter, |step, meter| {
        if let Some(index) = step {
            shortest.metric.add(&mut counts, &kernel[index].counts);
        }
        shortest.offer(&counts, meter)
    })
}

/// Adds to `counts` any multiple of one generator that shortens it, again and again, as far as the
/// budget and the limits allow. The result need not be shortest.
pub(crate) fn shorten(
    mut counts: Vec<u32>,
    kernel: &[Generator],
    metric: Metric,
    budget: &mut Budget<'_>,
) -> Vec<u32> {
    let work_of_try = WORK_OF_TRY + counts.len() as Work * WORK_OF_TRIED_COUNT;
    let mut length = metric.length(&counts);
    loop {
        let length_before = length;
        for generator in kernel {
            let mut other = counts.clone();
            for _ in 1..generator.order {
                metric.add(&mut other, &generator.counts);
                if metric.length(&other) < length {
                    counts.clone_from(&other);
                    length = metric.length(&counts);
                }
            }
            let tries = u64::from(generator.order);
            if budget.spend(tries - 1, tries * work_of_try).is_err() {
                return counts;
            }
        }
        if length == length_before {
            return counts;
        }
    }
}
