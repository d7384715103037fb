//! Text that is the same for a whole class, so that a writer makes it once.

use crate::judge::Paper;

/// A value for each entry of the paper last asked for. Each starts as the default.
#[derive(Default)]
pub struct Prepared<'a, T> {
    paper: Option<&'a Paper>,
    entries: Vec<T>,
}

impl<'a, T: Default> Prepared<'a, T> {
    pub fn of(&mut self, paper: &'a Paper) -> &mut [T] {
        if !self
            .paper
            .replace(paper)
            .is_some_and(|last| std::ptr::eq(last, paper))
        {
            self.entries.clear();
            self.entries.resize_with(paper.questions.len(), T::default);
        }
        &mut self.entries
    }
}
