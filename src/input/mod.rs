//! From files and text to entries. Every error carries its place in the file.
