//! One row of the table of settings, and the macro that declares the table.

use std::path::Path;

use super::codec::Value;
use crate::error::Result;

/// What a setting shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The moves and the outcome, so it also applies to a record.
    Play,
    /// Only the start of a game, so a record ignores it.
    Deal,
}

/// When records, results and checkpoints spell a setting out. A missing key means the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stored {
    /// The settings of format 1.
    Always,
    /// Any newer setting, so that files which do not use it keep their bytes.
    IfChanged,
}

/// A setting of the rules `R`.
#[derive(Debug)]
pub struct Setting<R> {
    /// Its name in files and on the command line, and the name of its field.
    pub key: &'static str,
    /// The documentation of its field, on one line.
    pub help: &'static str,
    /// Whether it shapes play or the deal.
    pub scope: Scope,
    /// Some values other than the default, as text.
    pub examples: &'static [&'static str],
    /// Every value as text, if they are few enough to choose from a list, and otherwise none.
    pub choices: fn() -> Vec<String>,
    pub(super) stored: Stored,
    /// Sets the field from text. A file that the text names is sought in the folder, if any.
    pub(super) read: fn(&mut R, &str, Option<&Path>) -> Result<()>,
    pub(super) write: fn(&R) -> Value,
    pub(super) check: fn(&R) -> Result<()>,
}

/// Declares a struct, its `Default` and the array `SETTINGS` from one row a field:
///
/// `key: Type = default, Scope, Stored, codec, [examples];`
macro_rules! settings {
    ($(#[$attribute:meta])* pub struct $rules:ident {$(
        $(#[doc = $help:literal])+
        $key:ident: $type:ty = $default:expr, $scope:ident, $stored:ident, $codec:expr, $examples:expr;
    )+}) => {
        $(#[$attribute])*
        pub struct $rules {
            $($(#[doc = $help])+ pub $key: $type,)+
        }

        impl Default for $rules {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        /// Every setting, in the order in which files and `Rules::settings` list them.
        pub const SETTINGS: &[Setting<$rules>] = &[$(Setting {
            key: stringify!($key),
            help: concat!($($help),+).trim_ascii(),
            scope: Scope::$scope,
            examples: &$examples,
            choices: || Codec::<$type>::choices(&$codec),
            stored: Stored::$stored,
            read: |rules, text, folder| {
                $codec.read(stringify!($key), text, folder).map(|value| rules.$key = value)
            },
            write: |rules| $codec.write(&rules.$key),
            check: |rules| $codec.check(stringify!($key), &rules.$key),
        },)+];
    };
}

pub(super) use settings;
