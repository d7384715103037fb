//! Students' submissions: intake, builds and contained runs.
