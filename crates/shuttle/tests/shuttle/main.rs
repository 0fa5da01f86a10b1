//! The library against a brute-force solver, and the program as its users run it.

mod brute;
mod games;
mod marking;
mod presentation;
mod program;
mod solvers;
mod trays;

fn sandbox() -> test_kit::Sandbox {
    test_kit::Sandbox::new(env!("CARGO_BIN_EXE_shuttle"))
}
