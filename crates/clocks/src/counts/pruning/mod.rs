//! Branch and bound over the kernel, for the shortest of very many solutions.
//!
//! A solution is one solution plus a multiple of each generator, and the generators are fixed one at a
//! time. Moves on which all the generators that are left agree change together from then on, so they
//! form a *group*, with one table of what its moves cost for each shift. No choice can cost less than
//! the least entry of every table, and that sum is the bound. As generators are fixed, groups merge,
//! their tables add up, and the bound rises, since their best shifts seldom coincide.
//!
//! `order` picks the generators that merge the most, `tree` lists the merges once for the rules, and
//! `descent` runs them, on 32 branches at a time, in `rounds` that threads can share. Only a branch that
//! is longer than a known solution is dropped, so every shortest one is met.

mod descent;
mod order;
mod rounds;
mod tree;

pub(crate) use tree::Tree;
