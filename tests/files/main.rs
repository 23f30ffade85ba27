//! Files as people really save them, stored formats, and limits.

mod formats;
mod forms;
mod layouts;
mod records;
mod rules;
mod studies;
mod tables;

use std::fmt::Debug;

/// Asserts that `result` is an error whose message holds each of `parts`.
#[track_caller]
fn refused<T: Debug>(result: digit_kings::Result<T>, parts: &[&str]) {
    let error = result.expect_err("this should have been refused");
    assert!(error.is_bad_input(), "{error:?}");
    for part in parts {
        assert!(error.to_string().contains(part), "{part:?} is not in: {error}");
    }
}
