//! Layouts and maps.

use digit_kings::cards::Card;
use digit_kings::grid::Board;
use digit_kings::setup::Terrain;
use digit_kings::{Deal, Dealer, ErrorKind, Layout, Order, Rng, Rules};

use crate::forms::{self, Grid, SEPARATORS};
use crate::refused;

fn layout() -> Grid {
    forms::grid(&["# 1 . . . 2", ". . # # . .", "# # # # # #", ". . . . . #", "4 . . . 3 #"])
}

fn map() -> Grid {
    forms::grid(&["19 4 0 7 #", "3 # 12 18 5", "9 2 0 19 #"])
}

fn world() -> Grid {
    forms::grid(&["s7@2 s4 w0 f7", "f3 # w0 d18", "d9 KS w0 f19@1"])
}

fn warnings(text: &str) -> String {
    Layout::parse(text).unwrap().warnings(&Rules::default()).join("\n")
}

fn deal(text: &str, settings: &str, game: u64) -> Deal {
    let mut rules = Rules::default();
    rules.apply_toml(settings).unwrap();
    Dealer::new(&Layout::parse(text).unwrap(), &rules, &Order::Fixed, 1)
        .unwrap()
        .deal(game)
        .unwrap()
}

#[test]
fn every_form_gives_the_same_layout_or_map_without_a_warning() {
    let mut tried = 0;
    for grid in [layout(), map(), world()] {
        let plain = forms::joined(&grid, " ");
        let clean = Layout::parse(&plain).unwrap();
        for text in forms::texts(&grid) {
            let read = Layout::parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(read.to_string(), clean.to_string(), "\n{text}");
            assert_eq!(read.warnings(&Rules::default()), [""; 0], "\n{text}");
            tried += 1;
        }
    }
    assert_eq!(tried, 8526);
}

#[test]
fn a_layout_without_separators_may_be_padded_quoted_and_titled() {
    let clean = Layout::builtin("8x8").unwrap();
    let rows = clean.to_string();
    let each = |before: &str, after: &str| -> String {
        rows.lines().map(|row| format!("{before}{row}{after}\n")).collect()
    };
    let ellipses = rows.replace("...", "…");
    for text in [each("  ", " "), each("\"", "\""), each(";", ";;"), each("#", "##"), ellipses] {
        for text in forms::titled(&text) {
            assert_eq!(Layout::parse(&text).unwrap(), clean, "\n{text}");
            assert_eq!(warnings(&text), "", "\n{text}");
        }
    }
}

#[test]
fn a_markdown_table_is_a_grid() {
    let plain = Layout::parse("1..\n.#2").unwrap();
    for text in [
        "|a|b|c|\n|---|---|---|\n|1|.|.|\n|.| |2|",
        "```\n1 | . | .\n:---|---|---:\n. | # | 2\n```",
    ] {
        assert_eq!((Layout::parse(text).unwrap(), warnings(text)), (plain.clone(), String::new()));
    }
}

#[test]
fn every_encoding_gives_the_same_layout_or_map() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for text in
        [forms::joined(&layout(), ""), forms::joined(&layout(), "\t"), forms::joined(&world(), ";")]
    {
        for bytes in forms::encoded(&text) {
            std::fs::write(&file, &bytes).unwrap();
            assert_eq!(Layout::load(&file).unwrap(), Layout::parse(&text).unwrap(), "{bytes:?}");
        }
    }
}

#[test]
fn a_built_in_name_may_be_saved_as_any_other_text() {
    for text in ["empires", "\u{FEFF}empires\r\n", "```\nEmpires\n```\n"] {
        assert!(Layout::parse(text).unwrap().is_empires(), "{text:?}");
    }
}

#[test]
fn a_slip_in_any_square_is_refused_with_its_place() {
    for (grid, separators) in [(layout(), &[""][..]), (layout(), &SEPARATORS), (map(), &SEPARATORS)]
    {
        for (row, column) in (0..grid.len()).flat_map(|r| (0..grid[0].len()).map(move |c| (r, c))) {
            for (separator, slip) in separators.iter().flat_map(|s| [(s, "x"), (s, "?")]) {
                let mut slipped = grid.clone();
                slipped[row][column] = slip.to_owned();
                let text = format!("A title\n{}", forms::joined(&slipped, separator));
                let error = Layout::parse(&text).expect_err(&text);
                assert_eq!(
                    (error.line(), error.column()),
                    (Some(row + 2), Some(column + 1)),
                    "{error}\n{text}"
                );
            }
        }
    }
}

#[test]
fn a_lost_or_doubled_square_never_passes_in_silence() {
    for (grid, separators) in [(layout(), &[""][..]), (layout(), &SEPARATORS), (map(), &SEPARATORS)]
    {
        for (row, separator) in
            (0..grid.len()).flat_map(|row| separators.iter().map(move |s| (row, s)))
        {
            let (mut short, mut long) = (grid.clone(), grid.clone());
            short[row].remove(2);
            long[row].insert(2, grid[row][2].clone());
            for ragged in [short, long] {
                let text = forms::joined(&ragged, separator);
                refused(Layout::parse(&text), &["ragged", &format!("line {}, column", row + 1)]);
            }
        }
    }
}

#[test]
fn each_fault_has_its_own_message() {
    for (text, parts) in [
        ("1..2\n.2..", ["line 2, column 2", "seat 2 is marked twice"]),
        ("t\n\n,1,.,2\n,.,.,4", ["line 4, column 4", "seat 3 is missing"]),
        ("1...\n....", ["line 1, column 1", "at least two seats"]),
        ("1..2\n...\n4..3", ["line 2, column 4", "has 3 squares and others have 4"]),
        ("1.. ..2\n... ...", ["line 1, column 4", "write # for a hole"]),
        ("1xx2\n.xx.", ["line 1, column 2", "\"x\" is not a square"]),
        ("1..0\n...2", ["line 1, column 4", "0 is no seat"]),
        ("19@1 . 4\n3 5 19@2", ["line 1, column 2", "a . has no value"]),
        ("19 . 4\n3 5 19", ["line 1, column 2", "a . has no value"]),
        ("19@1 . .\n. . 19@2", ["line 1, column 1", "a map has a value on every cell"]),
        ("19  4  0\n 3    19", ["line 2, column 3", "ragged"]),
        ("19@1 4\n3 19@1", ["line 2, column 2", "seat 1 is marked twice"]),
        ("19@1 4\n3 19@3", ["line 2, column 2", "seat 2 is missing"]),
        ("19;4,5\n3;19", ["line 1, column 2", "not a whole number"]),
        ("19;4\n-3;19", ["line 2, column 1", "not a whole number"]),
        ("19;1,000\n3;19", ["line 1, column 2", "ambiguous"]),
        ("f19 w4\nf3 f19", ["line 1, column 2", "water is always worth 0"]),
        ("19 10000\n3 19", ["line 1, column 2", "limit of 9999"]),
        ("####\n####", ["holes", "only"]),
        ("Dear diary", ["no grid", "1..#..2"]),
        ("", ["no grid", "1..#..2"]),
    ] {
        refused(Layout::parse(text), &parts);
    }
    let short = Layout::parse(&Layout::builtin("8x8").unwrap().to_string().replacen('.', "#", 1));
    let dealer = Dealer::new(&short.unwrap().with_name("mine"), &Rules::default(), &Order::Lot, 1);
    refused(dealer, &["mine: the layout has 55 cells", "54 or 56", "values=uniform"]);
}

#[test]
fn what_is_doubtful_draws_a_warning() {
    for (text, warning) in [
        ("\n.1#2\n...#", "d1: the capital of seat 2 is enclosed: it has no neighbour"),
        ("12.\n3..", "a1: the capital of seat 1 is enclosed: it borders only other"),
        (r#"{"grid": ["19@1 # 19@2 4"]}"#, "a1: the capital of seat 1 is enclosed"),
        ("1.#..\n.2#.#", "no empire can ever reach 3 cells, from d1"),
    ] {
        assert!(warnings(text).contains(warning), "{text}: {}", warnings(text));
    }
}

#[test]
fn nothing_that_could_be_a_square_is_dropped_or_guessed() {
    let counting = include_str!("../data/faults/counting-row.txt");
    for (text, parts) in [
        (counting, ["line 1, column 1", "ambiguous", "delete it", "a, b, c"].as_slice()),
        ("1,2,3\n19,0,19", &["line 1, column 1", "first row counts up"]),
        ("0 19 4\n1 5 6\n2 7 19", &["line 1, column 1", "first column counts up"]),
        (",1,.,.\n.,.,.,.\n.,.,2", &["line 3, column 4", "ragged", "# is a hole"]),
        (",x,\n1,.,2\n,.,", &["line 1", "could be a row", "//"]),
        ("ooo.oo\n1....2\n......", &["line 1", "could be a row"]),
        ("1....2\n......\nooo.oo", &["line 3", "could be a row"]),
        ("19 4\n3 19\n\nterrain\nff\nsd", &["line 5", "could be a row"]),
        ("joker = 50\n1..\n..2", &["line 1", "rules file"]),
    ] {
        refused(Layout::parse(text), parts);
    }
    let lettered = Layout::parse(&format!("a b c d e f g h\n{counting}")).unwrap();
    assert_eq!(lettered.to_string(), counting);
    let commented = Layout::parse("//ooo.oo\n1....2\n......\n\nDrawn by hand, 2024").unwrap();
    assert_eq!(commented.to_string(), "1....2\n......\n");
}

#[test]
fn a_row_with_a_remark_beside_it_is_never_dropped() {
    for text in [
        "#... // the top row\n1..2\n.... // the coast",
        "# . . . // the top row\n1 . . 2\n. . . .",
        "\"See https://example.org, page 2\"\n,.,.,.,// the top row\n1,.,.,2\n,,// a note\n.,.,.,.",
        "2024 version\n#...\n1..2\n....",
    ] {
        assert_eq!(Layout::parse(text).unwrap().to_string(), "#...\n1..2\n....\n", "{text}");
    }
    for (text, line) in [
        ("1..2\n....\n.... the coast", "line 3"),
        ("1..2\n....\n3##4 the southern kings", "line 3"),
        ("K♠ 4♦\n19 4\n3 19", "line 1"),
        ("3 4 5 this is the top row\n19 4 5\n3 19 5", "line 1"),
    ] {
        refused(Layout::parse(text), &[line, "could be a row", "//"]);
    }
}

#[test]
fn the_symbols_of_other_programs_are_named_with_their_place() {
    let moving_ai = "type octile\nheight 3\nwidth 5\nmap\n@@@@@\n@1.2@\n@@@@@";
    for (text, parts) in [
        ("1.@.\n...2", ["line 1, column 3", r#""@" is not a square"#]),
        (moving_ai, ["line 5, column 1", r#""@" is not a square"#]),
        ("-1,-1,-1,-1\n-1,19,-1,-1\n-1,-1,19,-1", ["line 1, column 1", r#""-1" is not"#]),
        ("19,4,19\n-1,-1,-1", ["line 2, column 1", "# for a hole"]),
        ("XX1XX\nXX.XX\nXX2XX", ["line 1, column 1", r#""X" is not a square"#]),
        ("19@ 4\n3 19@2", ["line 1, column 1", r#""19@" is not a square"#]),
        ("1.\u{FFFD}.\n...2", ["line 1, column 3", "save the file as UTF-8"]),
    ] {
        refused(Layout::parse(text), &parts);
    }
}

#[test]
fn a_setting_that_does_not_suit_the_layout_is_named_before_the_size_of_the_deck() {
    let (three, record) = ("1.2\n.3.", r#"{"grid": ["19@1 4 19@2"]}"#);
    for (text, key, value, cause) in [
        (three, "capitals", "19,19,29,29", "each of 3 seats, and has 4"),
        (three, "sides", "pairs", "pairs need four seats, and this game has 3"),
        (record, "capitals", "19,29", "a record is dealt already"),
        (record, "values", "uniform", "a record is dealt already"),
        ("19 4 19", "placement", "random", "unless values = uniform"),
        (record, "sides", "pairs", "pairs need four seats, and this game has 2"),
    ] {
        let mut rules = Rules::default();
        rules.set(key, value).unwrap();
        let layout = Layout::parse(text).unwrap();
        let dealer = Dealer::new(&layout, &rules, &Order::Fixed, 1);
        assert_eq!(dealer.as_ref().unwrap_err().setting(), Some(key));
        assert!(!layout.warnings(&rules).concat().contains("has no effect"), "{key}");
        refused(dealer, &[cause]);
    }
}

#[test]
fn a_warning_names_the_square_of_the_board_that_was_given() {
    let cells = ["b3", "c3", "d3", "f4"].map(|name| name.parse().unwrap());
    let board = Board::new(6, 4, |cell| cells.contains(&cell)).unwrap();
    let layout = Layout::new(&board, &[cells[0], cells[2]]).unwrap();
    assert_eq!(layout.warnings(&Rules::default()), ["layout: no empire can ever reach f4"]);
}

#[test]
fn unusual_but_plain_files_are_read() {
    for (text, plain) in [
        ("1.2", "1.2\n"),
        ("1\n.\n2", "1\n.\n2\n"),
        ("1,2\n4,3", "12\n43\n"),
        ("1,2,3\n.,.,.", "123\n...\n"),
        ("1,.\n2,.\n3,.", "1.\n2.\n3.\n"),
        ("1,2,3\n1,.,.\n.,.,2", "1..\n..2\n"),
        ("0,1,2\n1,.,.\n.,.,2", "1..\n..2\n"),
        ("1,1,.,.\n2,.,.,2", "1..\n..2\n"),
        ("1 . .\n.  .\n. . 2", "1..\n.#.\n..2\n"),
        ("Layout 2\n1.\n.2", "1.\n.2\n"),
        ("1..\n// the middle\n# and more\n..2", "1..\n..2\n"),
        ("1 2 3 4 5 6\n7 8 9 10 . .", "1 2 3 4 5 6\n7 8 9 10 . .\n"),
        ("19 4 19", "19 4 19\n"),
        ("a,b,c\n0,1,2\n1,19,19", "0 1 2\n1 19 19\n"),
        ("snow:19, ~, 3\n4, sea, D19", "s19 w0 f3\nf4 w0 d19\n"),
    ] {
        assert_eq!(Layout::parse(text).unwrap().to_string(), plain, "{text}");
    }
}

#[test]
fn a_map_is_a_fixed_deal_unless_the_rules_deal_it_again() {
    let text = "f0 f19 ~\nd19 s0 s7";
    let capitals = |deal: Deal| deal.capitals().iter().map(|c| c.to_string()).collect::<String>();
    assert_eq!(capitals(deal(text, "", 0)), "b1a2");
    assert_eq!(capitals(deal(text, "contest = 'weakness'", 0)), "a1b2");
    assert_eq!(capitals(deal("19 3@2\n4@1 19", "", 0)), "a2b1");
    let [water, land] = ["c1", "c2"].map(|cell| cell.parse().unwrap());
    let sevens = |settings| {
        let deals = (0..40).map(|game| deal(text, settings, game)).inspect(|deal| {
            assert_eq!(deal.terrain(water), Some(Terrain::Water));
            assert_eq!(deal.card(water), Some(Card::Number(0)));
        });
        deals.filter(|deal| deal.card(land) == Some(Card::Number(7))).count()
    };
    assert_eq!(sevens(""), 40);
    assert!(sevens("values = 'uniform'\nplacement = 'random'") < 10);
    assert!((5..25).contains(&sevens("deck = [1, 2, 7]")));
}

#[test]
fn a_stored_layout_is_the_same_layout() {
    let record = r##"{"rules": {"pass": "free"}, "order": [2, 1], "grid": ["# #", "KS@1 5@2"], "moves": ["pass"]}"##;
    let long = "a b c d e f g h\n0 1 2 3 4 5 6 7\n19 0 0 0 0 0 0 19";
    let others =
        [&forms::joined(&world(), ","), record, long, "1,2,3,4,5\n6,7,8,9,10", "a,b\n19,\n,19"];
    // One cell wide, these maps are written with digits alone, as layouts can be.
    let columns = [",3", ",19\n,4\n,19", ",12\n,34"];
    for text in Layout::builtin_names().map(|name| name as &str).chain(others).chain(columns) {
        let layout = Layout::parse(text).unwrap().with_name("<mine>");
        let again: Layout = serde_json::from_str(&serde_json::to_string(&layout).unwrap()).unwrap();
        assert_eq!((&again, again.name()), (&layout, "<mine>"));
    }
}

#[test]
fn limits_are_met_and_refused() {
    let sized = |width: usize, height: usize| {
        let rest = format!("{}\n", ".".repeat(width)).repeat(height - 1);
        Layout::parse(&format!("1{}2\n{rest}", ".".repeat(width - 2)))
    };
    assert_eq!(sized(1024, 256).unwrap().board().unwrap().cells().len(), 512 * 512);
    for (width, height) in [(1025, 1), (2, 1025), (513, 512), (9_000_000, 1)] {
        assert_eq!(sized(width, height).unwrap_err().kind(), ErrorKind::Limit);
    }
    let mut huge = Rules::default();
    huge.apply_toml("width = 513\nheight = 512").unwrap();
    let error = Dealer::new(&Layout::builtin("empires").unwrap(), &huge, &Order::Fixed, 1);
    assert_eq!(error.as_ref().unwrap_err().setting(), Some("width"));
    refused(error, &["513 by 512", "262144"]);
    let crowd = Layout::parse(&format!("{}\n", "19 ".repeat(150)).repeat(150)).unwrap();
    refused(Dealer::new(&crowd, &Rules::default(), &Order::Fixed, 1), &["limit of 20000"]);
}

#[test]
fn a_layout_may_have_more_seats_than_a_cell_has_points() {
    let with_seats = |seats: usize| {
        let square = |n: usize| if n <= seats { n.to_string() } else { ".".into() };
        let row = |row: usize| (1..=200).map(|n| square(200 * row + n) + " ").collect::<String>();
        Layout::parse(&(0..101).map(|number| row(number) + "\n").collect::<String>())
    };
    assert_eq!(with_seats(20_000).unwrap().capitals(&Rules::default()).unwrap().len(), 20_000);
    refused(with_seats(20_001), &["line 101, column 1", "20000 for a seat"]);
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    let record = include_str!("../data/formats/record-1.json").to_owned();
    let mut texts = vec![forms::joined(&layout(), ""), record];
    texts.extend([layout(), map(), world()].iter().flat_map(forms::texts).step_by(97));
    let pieces =
        ["", "\n", ",", ";", " ", "\"", "#", ".", "0", "1", "19", "@", "@1", "я", "~", "{", "e9"];
    let (mut rng, mut dealt) = (Rng::new(1), 0);
    for _ in 0..4000 {
        let mut text: Vec<String> = rng.pick(&texts).unwrap().chars().map(String::from).collect();
        for _ in 0..=rng.below(4) {
            let at = rng.below(text.len());
            let end = text.len().min(at + [1, 1, 1, 30][rng.below(4)]);
            text[at..end].fill(String::new());
            text[at] = pieces[rng.below(pieces.len())].to_owned();
        }
        let Ok(layout) = Layout::parse(&text.concat()) else { continue };
        let mut rules = layout.rules();
        rules.set("values", "uniform").unwrap();
        layout.warnings(&rules);
        layout.is_transitive(&rules);
        let dealer = Dealer::new(&layout, &rules, &layout.own_order(), 1);
        dealt += usize::from(dealer.and_then(|dealer| dealer.deal(0)).is_ok());
    }
    assert!(dealt > 100, "{dealt}");
}

#[test]
fn a_map_may_be_one_column() {
    let sample = include_str!("../data/faults/one-column.txt");
    for plain in [sample, "19\n5\n19\n", "19\n12\n19\n", "KS@1\n#\n4H\nKH@2\n", "f19\nw0\ns19\n"] {
        for text in forms::titled(plain) {
            assert_eq!(Layout::parse(&text).unwrap().to_string(), plain, "{text}");
        }
    }
    assert_eq!(Layout::parse("12\n43").unwrap().to_string(), "12\n43\n");
    assert_eq!(Layout::parse("19,0\n0,0\n19,0").unwrap().to_string(), "19 0\n0 0\n19 0\n");
}

#[test]
fn the_capitals_of_a_map_keep_their_values_when_the_rest_is_dealt_anew() {
    let text = include_str!("../data/faults/head-start.txt");
    let values = |settings: &str| {
        let deal = deal(text, settings, 3);
        deal.capitals().iter().map(|&cell| deal.game().value(cell).unwrap()).collect::<Vec<_>>()
    };
    for dealt in ["values = 'uniform'", "values = 'drawn'", "deck = [1, 2, 3, 4]"] {
        for more in ["", "placement = 'random'", "contest = 'weakness'"] {
            assert_eq!(values(&format!("{dealt}\n{more}")), [19, 29], "{dealt} {more}");
        }
        assert_eq!(values(&format!("{dealt}\ncapitals = [5, 6]")), [5, 6]);
    }
    let mut uniform = Rules::default();
    uniform.set("values", "uniform").unwrap();
    assert!(!Layout::parse(text).unwrap().is_transitive(&uniform));
    assert!(Layout::parse(&text.replace("29", "19")).unwrap().is_transitive(&uniform));
}
