//! Is a layout fair, and if not, is the board or the turn order the cause?

use digit_kings::{Fairness, Greedy, Layout, Result};

#[test]
fn main() -> Result<()> {
    let name = String::from("8x8");
    let run = Fairness::new(Layout::load(&name)?).agent(Greedy).seed(1).run_all()?;
    for result in &run.results {
        let (gap, order) = (result.gap(), &result.order);
        println!("{name}, order {order}: {}", result.verdict());
        for side in &result.sides {
            let (seat, share) = (side.seats[0], side.share);
            println!("  seat {seat}  {share:.3} ({:.3} to {:.3})", side.low, side.high);
        }
        println!("  gap     {:.3} ({:.3} to {:.3})", gap.value, gap.low, gap.high);
    }
    println!("This holds for greedy players, under reconstructed rules.");
    Ok(())
}
