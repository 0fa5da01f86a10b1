//! The engine, through its public items.

mod audit;
mod both_ends;
mod costs;
mod faults;
mod graph;
mod limits;
mod naive;
mod random;
