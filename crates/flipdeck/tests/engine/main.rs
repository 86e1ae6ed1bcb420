//! The engines against known values, against each other, and against a model that plays out every game.

mod boards;
mod budgets;
mod census;
mod counting;
mod dealing;
mod estimates;
mod files;
mod full_decks;
mod graph_files;
mod graphs;
mod imports;
mod islands;
mod layers;
mod levels;
mod listing;
mod marking;
mod model;
mod names;
mod notation;
mod pictures;
mod playing;
mod proofs;
mod rows;
mod samples;
mod support;
mod verdicts;
