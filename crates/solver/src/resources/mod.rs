//! What searches share and can run out of: memory, cores and time.

mod block;
mod budget;
mod clock;
mod cores;
mod lock;
mod memory;
mod prefetch;
mod stop;
mod turns;

pub use block::{Block, block_bytes_within};
pub use budget::{Budget, Paths, Process, Workload, address_space_limit};
pub use clock::{Bounds, Clock};
pub use cores::Cores;
pub use lock::{lock, unlocked};
pub use memory::{Lease, Memory};
pub use prefetch::{prefetch, prefetch_far};
pub use stop::Stop;
pub use turns::Turns;
