//! The formula for strength is an assumption. Does a layout's verdict survive another one?

use digit_kings::strength::{Measure, Strength};
use digit_kings::{Fairness, Greedy, Layout, Result, Rules};

/// The fraction of the digits that are nines, counting at least two digits.
fn nines(points: u64) -> Strength {
    let digits = format!("{points:02}");
    let nines = digits.matches('9').count();
    Strength::new(nines as u64, digits.len() as u64).expect("there are digits")
}

#[test]
fn main() -> Result<()> {
    for (name, strength) in [("actual fill", Measure::Actual), ("nines", Measure::function(nines))]
    {
        let mut rules = Rules::default();
        rules.strength = strength;
        // Upgrade: the default agent was `greedy`.
        let result = Fairness::new(Layout::builtin("9x6")?).agent(Greedy).rules(rules).run()?;
        let gap = result.gap();
        println!("{name}: {}, gap {:.3} to {:.3}", result.verdict(), gap.low, gap.high);
    }
    Ok(())
}
