//! Branch and bound over the kernel, for the shortest of very many solutions.
//!
//! A solution is one solution plus a multiple of each generator, and the generators are fixed one at a
//! time. Moves on which all the generators that are left agree change together from then on, so they
//! form a *group*, with one table of what its moves cost for each shift. No choice can cost less than
//! the least entry of every table, and that sum is the bound. As generators are fixed, groups merge,
//! their tables add up, and the bound rises, since their best shifts seldom coincide.
//!
//! Take four moves modulo 2:
//!
//! ```text
//! a solution         0 0 0 1
//! first generator    1 0 1 1
//! second generator   1 1 0 0
//! ```
//!
//! Moves 3 and 4 are a group from the start. They are `0 1` or `1 0`, and cost 1 either way. Once the
//! first generator is fixed, moves 1 and 2 are a group too. If it is not added they are `0 0` or `1 1`,
//! and the bound stays 1. If it is, they are `1 0` or `0 1`, and the bound is 2. A solution of one move
//! is known by then, so that branch is dropped without a look at the second generator.
//!
//! `order` picks the generators that merge the most, `tree` lists the merges once for the rules, and
//! `tables` carries them out, on 32 branches at a time. `descent` walks the branches, in `rounds` that
//! threads can share. Only a branch that is longer than a known solution is dropped, so every shortest
//! one is met.

mod descent;
mod order;
mod rounds;
mod tables;
mod tree;

pub(crate) use tree::Tree;
