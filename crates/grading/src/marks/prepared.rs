//! Text that is the same for a whole class, so that a writer makes it once.

use crate::judge::ProblemSet;

/// A value for each entry of the problem set last asked for. Each starts as the default.
#[derive(Default)]
pub struct Prepared<'a, T> {
    problem_set: Option<&'a ProblemSet>,
    entries: Vec<T>,
}

impl<'a, T: Default> Prepared<'a, T> {
    pub fn of(&mut self, problem_set: &'a ProblemSet) -> &mut [T] {
        if !self
            .problem_set
            .replace(problem_set)
            .is_some_and(|last| std::ptr::eq(last, problem_set))
        {
            self.entries.clear();
            self.entries
                .resize_with(problem_set.questions.len(), T::default);
        }
        &mut self.entries
    }
}
