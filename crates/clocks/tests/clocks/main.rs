//! The library against a brute-force solver, and the program as its users run it.

mod brute;
mod explaining;
mod kinds;
mod large;
mod limits;
mod marking;
mod planning;
mod presentation;
mod program;
mod rubik;
mod solvers;
mod written;

fn sandbox() -> test_kit::Sandbox {
    test_kit::Sandbox::new(env!("CARGO_BIN_EXE_clocks"))
}
