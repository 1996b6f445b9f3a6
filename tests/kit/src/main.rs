//! Prints the lines of the errand or the survey as the host computes them. `.ci/chip` compares each
//! core's with these.

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("errand") => testkit::errand::run(|tick| println!("{tick}")),
        Some("survey") => testkit::survey::run(|line| println!("{line}")),
        _ => panic!("name errand or survey"),
    }
}
