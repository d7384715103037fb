//! Divides a limit on the whole process between searches and all that [`super::Memory`] does not count.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};
use tiles::Puzzle;

use crate::Options;

/// Searches get this much even where the rest of the process has already used up the limit.
const LEAST_ALLOWANCE: u64 = 4 << 20;
/// For what is too small to count: the first thread's stack and batches, and code yet to be paged in.
const UNCOUNTED: u64 = 3 << 20;
/// The same for each further thread.
const UNCOUNTED_A_THREAD: u64 = 256 << 10;
/// What a thread maps, most of which it never touches.
const STACK: u64 = 2 << 20;
/// The program with all its code paged in. How much of it is resident varies from run to run.
const PROGRAM: u64 = 16 << 20;
/// More than each entry and each of its cells usually take before any search.
const ENTRY: u64 = 700;
const CELL: u64 = 16;
/// What is kept of each entry's result, apart from a long path.
const RESULT: u64 = 400;
/// The moves that a long path takes for each step of a tile toward its home, with some to spare.
const MOVES_A_STEP: u64 = 4;
/// Bytes a move: of a finished path; while a thread makes it; while it is written as text.
const KEPT_MOVE: u64 = 2;
const MOVE_IN_THE_MAKING: u64 = 12;
const WRITTEN_MOVE: u64 = 24;
/// Where the system does not say.
const ASSUMED_AVAILABLE: u64 = 4 << 30;
/// Below this limit, what the allocator keeps back is too large a part of it.
const TIGHT_LIMIT: u64 = 2 << 30;

/// The work of a run, which may be only a part of its set.
#[derive(Clone, Copy, Default)]
pub struct Workload {
    /// Of the whole set.
    pub entries: u64,
    pub cells: u64,
    pub paths: Paths,
    /// Of this run.
    pub paths_to_find: Paths,
}

/// About how many moves some puzzles' paths have: in all, and in the longest.
#[derive(Clone, Copy, Default)]
pub struct Paths {
    moves: u64,
    most_moves: u64,
}

impl Paths {
    pub fn of<'a>(puzzles: impl Iterator<Item = &'a Puzzle>) -> Self {
        let lengths = puzzles.map(|puzzle| MOVES_A_STEP * puzzle.manhattan_distance() as u64);
        lengths.fold(Self::default(), |paths, moves| Self {
            moves: paths.moves + moves,
            most_moves: paths.most_moves.max(moves),
        })
    }

    fn bytes(self) -> u64 {
        KEPT_MOVE * self.moves + WRITTEN_MOVE * self.most_moves
    }
}

pub struct Budget {
    /// For searches and databases. It decides which databases fit, and so which paths are found. So it follows
    /// from the limit and the whole set, unless the process turns out to hold more than was expected.
    pub allowance: usize,
    /// The most threads whose uncounted memory stays within a small part of the limit.
    pub threads: usize,
    /// If the limit is too low for this work: what it takes.
    pub least_needed: Option<u64>,
}

/// The process's memory before any search.
#[derive(Clone, Copy)]
pub struct Process {
    limit: u64,
    /// What the process holds, if that counts against the limit.
    resident: Option<u64>,
    /// What is left under a limit on the address space, if there is one.
    address_space: Option<u64>,
}

impl Process {
    /// The default limit is half of what the machine, the container or the Slurm job has available.
    pub fn measure(options: &Options) -> Self {
        let measure = || {
            let usage = Usage::measure().unwrap_or(Usage {
                resident: 0,
                mapped: 0,
                available: ASSUMED_AVAILABLE,
            });
            let address_space = address_space_limit().map(|most| most.saturating_sub(usage.mapped));
            let resident = options.whole_process.map(|_| usage.resident);
            let held = resident.unwrap_or(0);
            // The rest is for stacks, and for what the allocator maps and does not touch.
            let mappable = address_space.map_or(u64::MAX, |left| held + left / 8 * 7);
            let wanted = options.memory_limit.unwrap_or(held + usage.available / 2);
            Self {
                limit: wanted.min(mappable),
                resident,
                address_space,
            }
        };
        let process = measure();
        match options.whole_process {
            Some(free_memory) if process.limit < TIGHT_LIMIT => {
                free_memory();
                measure()
            }
            _ => process,
        }
    }
}

impl Budget {
    pub fn new(process: Process, workload: Workload) -> Self {
        let mut budget = Self::within(process.limit, process.resident, workload);
        if let Some(left) = process.address_space {
            budget.threads = budget.threads.min(1 + (left / 16 / STACK) as usize);
        }
        budget
    }

    fn within(limit: u64, resident: Option<u64>, workload: Workload) -> Self {
        let Workload {
            entries,
            cells,
            paths,
            paths_to_find,
        } = workload;
        let results = UNCOUNTED + RESULT * entries;
        let program = resident.map_or(0, |_| PROGRAM + ENTRY * entries + CELL * cells);
        let expected = program + results + paths.bytes();
        let taken = resident.unwrap_or(0) + results + paths_to_find.bytes();
        let thread = UNCOUNTED_A_THREAD + MOVE_IN_THE_MAKING * paths_to_find.most_moves;
        let to_usize = |bytes| usize::try_from(bytes).unwrap_or(usize::MAX);
        Self {
            allowance: to_usize(
                limit
                    .saturating_sub(taken.max(expected))
                    .max(LEAST_ALLOWANCE),
            ),
            threads: to_usize(1 + limit / 16 / thread),
            least_needed: Some(taken + LEAST_ALLOWANCE).filter(|&needed| needed > limit),
        }
    }
}

/// The most bytes that the process may map, as `ulimit -v` or `ulimit -d` sets it.
pub fn address_space_limit() -> Option<u64> {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
        limits.into_iter().flatten().min()
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// By default Slurm puts no job in a control group, and tells its memory only in the environment.
fn slurm_job_bytes() -> Option<u64> {
    let number = |name| {
        std::env::var(name)
            .ok()?
            .parse::<u64>()
            .ok()
            .filter(|&number| number > 0)
    };
    let by_core = || number("SLURM_MEM_PER_CPU")?.checked_mul(number("SLURM_CPUS_ON_NODE")?);
    number("SLURM_MEM_PER_NODE")
        .or_else(by_core)?
        .checked_mul(1 << 20)
}

/// In bytes.
struct Usage {
    resident: u64,
    mapped: u64,
    /// What the process could still get.
    available: u64,
}

impl Usage {
    fn measure() -> Option<Self> {
        let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let wanted = ProcessRefreshKind::nothing().with_memory().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        let process = system.process(pid)?;
        let containers = [system.cgroup_limits(), process.cgroup_limits()]
            .into_iter()
            .flatten();
        let unclaimed = containers.map(|group| group.total_memory.saturating_sub(group.rss));
        let job = slurm_job_bytes().map(|bytes| bytes.saturating_sub(process.memory()));
        let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0)?;
        Some(Self {
            resident: process.memory(),
            mapped: process.virtual_memory(),
            available: unclaimed.chain(job).fold(machine, u64::min),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: u64 = 1 << 20;

    #[test]
    fn long_paths_take_their_room_from_the_searches_and_the_threads() {
        let short = Budget::within(64 * MIB, Some(8 * MIB), Workload::default());
        assert_eq!((short.allowance, short.threads), (45 << 20, 17));
        let long = Budget::within(64 * MIB, Some(8 * MIB), with_long_paths(8));
        assert_eq!((long.allowance, long.threads), (5 << 20, 1));
        assert_eq!(long.least_needed, None);
    }

    #[test]
    fn a_shard_and_a_resumed_run_get_the_allowance_of_the_whole_run() {
        let allowance = |resident, to_find| {
            Budget::within(99 * MIB, Some(resident * MIB), with_long_paths(to_find)).allowance
        };
        assert_eq!(
            [
                allowance(7, 8),
                allowance(13, 8),
                allowance(9, 2),
                allowance(20, 1)
            ],
            [40 << 20; 4]
        );
        assert_eq!(allowance(30, 8), 26 << 20);
    }

    #[test]
    fn a_librarys_limit_leaves_out_what_its_host_holds() {
        let options = Options {
            memory_limit: Some(16 * MIB),
            ..Options::default()
        };
        let budget = Budget::new(Process::measure(&options), Workload::default());
        assert_eq!((budget.allowance, budget.least_needed), (13 << 20, None));
    }

    fn with_long_paths(to_find: u64) -> Workload {
        let paths = |count| Paths {
            moves: count * MIB,
            most_moves: MIB,
        };
        Workload {
            paths: paths(8),
            paths_to_find: paths(to_find),
            ..Workload::default()
        }
    }

    #[test]
    fn a_limit_that_is_too_low_says_what_is_needed_and_still_allows_a_search() {
        let budget = Budget::within(8 * MIB, Some(10 * MIB), Workload::default());
        assert_eq!(budget.least_needed, Some(17 * MIB));
        assert_eq!((budget.allowance, budget.threads), (4 << 20, 3));
    }
}
