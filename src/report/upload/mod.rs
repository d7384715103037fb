//! Marks in the forms that course sites take.
