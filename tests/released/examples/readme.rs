//! The program in the README.

use digit_kings::{Fairness, Greedy, Layout, Result};

#[test]
fn main() -> Result<()> {
    let layout = Layout::builtin("8x8")?;
    let result = Fairness::new(layout).agent(Greedy).games(100_000).seed(1).run()?;
    println!("{:?}: gap {:.3}", result.verdict(), result.gap().value);
    Ok(())
}
