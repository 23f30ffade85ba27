//! From an unfair verdict to a sentence for the rule book, by the commands that the program prints.

use crate::support::{Folder, assert_fits, unwrapped};

#[test]
fn an_unfair_verdict_leads_to_advice_and_its_rules_file() {
    let folder = Folder::new();
    folder.write("duel.txt", "1...\n....\n...2\n");
    let settings = "--set values=uniform --agent greedy";
    let verdict = unwrapped(&folder.ok(&format!("fairness duel.txt {settings} --games 5k")));
    let pointer = "balance duel.txt --simple --set values=uniform";
    assert!(verdict.contains(pointer), "{verdict}");

    let outputs = "--out-rules fair.toml --report page.html";
    let table = folder.ok(&format!("{pointer} --agent greedy --games 2k --confirm 2k {outputs}"));
    assert_fits(&table);
    insta::assert_snapshot!(table);
    let page = folder.read("page.html");
    assert!(
        page.contains("draw the turn order by lot") && page.contains(r#"download="fair.toml""#)
    );
    assert!(page.contains(&folder.read("fair.toml").replace('"', "&#34;")));
    let check =
        "fairness duel.txt --rules fair.toml --order lot --agent greedy --games 30k --seed 2";
    assert_eq!(folder.json(check)["results"][0]["verdict"], "fair");
    folder.fails("balance 8x8 --simple --holes", 2, &["--simple", "--holes"]);
}
