//! The flags that steer the solver.
