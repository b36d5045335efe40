//! How large a request may be. Work is counted, not timed, so answers are the same on any machine.

mod budget;
mod limit;
mod progress;
mod sizes;

pub use budget::{Budget, Cancel, Limits, Room};
pub use limit::{Ceiling, Limit, Reason};
pub use progress::{Progress, Task};
pub use sizes::{MAX_PIECES, check_layers, check_pieces, check_positions};
