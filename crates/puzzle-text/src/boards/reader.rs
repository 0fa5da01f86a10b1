//! What every step of reading may look at.

use super::survey::Survey;
use crate::cells::Cells;
use crate::text::Text;

/// A text, and all that is known of it before it is read.
pub(super) struct Reader<'t, 'c> {
    pub(super) text: Text<'t>,
    pub(super) cells: &'c dyn Cells,
    pub(super) is_batch: bool,
    pub(super) survey: Survey,
}
