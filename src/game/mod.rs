//! The interactive game and its transcripts.
