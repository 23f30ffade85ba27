//! Strength tables.

use digit_kings::strength::{Strength, Table};

use crate::refused;

#[test]
fn every_form_gives_the_same_table() {
    let rows = [(0, 0, 1), (19, 5, 8), (1000, 3, 2)];
    let clean: Table =
        rows.map(|(n, a, b)| (n, Strength::new(a, b).unwrap())).into_iter().collect();
    for text in [
        "0,0\n19,5/8\n1000,3/2",
        "points,strength\r\n0,0.0\r\n19,0.625\r\n1000,1.5\r\n",
        "Сила, версия 2\n\nочки;сила\n0;0\n;\n19;0,625\n1 000;1,5\nконец",
        "\"Points\",\"Strength\"\n\"0\",\"0\"\n\"19.0\",\"0,625\"\n\"1,000\",\"1,5\"",
        "# fill\n   0    0\n  19  6.25E-01\n# the last\n1e3  150%",
        "\tStrength\tnote\tPoints\n0\t0\tnone\t0\n1\t10 / 16\ta king\t19\n2\t1.5\t\t1000",
        "points,numerator,denominator,strength\n0,0,18,0\n19,10,16,0.63\n1000,3,2,1.50",
        "```csv\n# 3 totals; 0; 1000\n0;0\n19;5/8\n1000;1.5\n```\n",
        "1000,1.5\n19,0.625\n0,0\n19,5/8",
    ] {
        assert_eq!(Table::parse(text).unwrap(), clean, "{text}");
    }
}

#[test]
fn a_decimal_mark_settles_the_mark_of_thousands() {
    let clean = Table::parse("0,1500.5\n1,0.25").unwrap();
    for text in ["0,\"1,500.5\"\n1,0.25", "0;1.500,5\n1;0,25", "0\t1\u{A0}500,5\n1\t0,25"] {
        assert_eq!(Table::parse(text).unwrap(), clean, "{text}");
    }
    refused(Table::parse("0;1,500.5\n1;1,500"), &["line 2", "ambiguous"]);
}

#[test]
fn decimals_that_floats_confuse_stay_apart() {
    let table = Table::parse("1,0.3333333333333333333\n2,1/3").unwrap();
    let strengths: Vec<Strength> = table.iter().map(|(_, strength)| strength).collect();
    assert!(strengths[0] < strengths[1]);
}

#[test]
fn a_doubtful_row_is_named() {
    for (text, parts) in [
        ("0,0\n19,0,5", ["line 2, column 3", "decimal comma"]),
        ("0;7\n19;1,234", ["line 2, column 2", "ambiguous"]),
        ("0;0,5\n19;1.234", ["line 2, column 2", "ambiguous"]),
        ("0,0\n\n19,18-Oct", ["line 3, column 2", "date"]),
        ("points,strength\n0,n/a\n19,1", ["line 2, column 2", "not a strength"]),
        ("0,0\n19,", ["line 2, column 2", "missing"]),
        ("0,0\n19,-1", ["line 2, column 2", "from 0"]),
        ("0,0\n19,1/0", ["line 2, column 2", "not a strength"]),
        ("0,0\n1.5,1", ["line 2, column 1", "whole number"]),
        ("19,1\n19,2", ["line 2, column 1", "line 1"]),
        ("points,strength", ["no row", "19,10/18"]),
    ] {
        refused(Table::parse(text), &parts);
    }
}

#[test]
fn a_float_as_programs_print_it_is_read_and_keeps_its_order() {
    let sample = Table::parse(include_str!("../data/faults/tiny.csv")).unwrap();
    let (_, tiny) = sample.iter().last().unwrap();
    assert!((tiny.to_f64() / 3.703_703_703_703_703_7e-7 - 1.0).abs() < 1e-15);
    for float in [3.7e-7, 1.0 / 2.7e6, 1e-3 / 7.0, 1e-18 / 3.0] {
        let rising = [f64::next_down(float), float, f64::next_up(float)];
        for texts in [rising.map(|x| format!("{x:e}")), rising.map(|x| format!("{x:.18e}"))] {
            let [a, b, c] = texts.map(|text| text.parse::<Strength>().unwrap());
            assert!(a < b && b < c, "{float}");
        }
    }
    refused(Table::parse("0,0\n1,1e-25"), &["line 2, column 2", "between 1e-19"]);
}
