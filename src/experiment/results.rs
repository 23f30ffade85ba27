//! Result files of any kind.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::stored::{self, FORMAT};
use super::{ArenaResult, BalanceResult, FairnessResult, FairnessRun, OwnGameResult, StudyResult};
use crate::error::{Result, bail};
use crate::text;

/// Defines [`Results`] and all that depends on its variants. A row gives the `kind` in the JSON, the
/// variant, and the method that takes the result out again.
macro_rules! kinds {
    ($($kind:literal => $variant:ident($held:ty), $into:ident -> $result:ty;)*) => {
        /// The result of any experiment, as a file holds it.
        ///
        /// Read files with [`Results::load`] or [`Results::parse`]. They check the format and the
        /// tallies, which the `Deserialize` of the types inside does not.
        #[derive(Clone, Debug, Serialize)]
        #[serde(untagged)]
        #[non_exhaustive]
        pub enum Results {
            $(#[doc = concat!("A result of the kind `", $kind, "`.")] $variant($held),)*
        }

        $(impl From<$result> for Results {
            fn from(result: $result) -> Self {
                Self::$variant(result.into())
            }
        })*

        impl Results {
            $(#[doc = concat!("The result, if it is of the kind `", $kind, "`.")]
            pub fn $into(self) -> Option<$result> {
                if let Self::$variant(held) = self { Some(*Box::<$result>::from(held)) } else { None }
            })*

            fn parse_kind(kind: &str, json: &str) -> Result<Self> {
                match kind {
                    $($kind => stored::from_json::<$result>(json).map(Self::from),)*
                    _ => bail!(Syntax, "no result is of the kind {}", text::quoted(kind)),
                }
            }

            fn merge_named(parts: Vec<(String, Self)>) -> Result<Self> {
                match parts.first() {
                    $(Some((_, Self::$variant(_))) => {
                        let parts = parts.into_iter().map(|(name, part)| (name, part.$into()));
                        super::merge::shards(parts.collect()).map(Self::from)
                    })*
                    None => bail!(Setting, "there are no shards to merge"),
                }
            }
        }
    };
}

kinds! {
    "fairness" => Fairness(FairnessRun), into_fairness -> FairnessRun;
    "arena" => Arena(Box<ArenaResult>), into_arena -> ArenaResult;
    "own_game" => OwnGame(Box<OwnGameResult>), into_own_game -> OwnGameResult;
    "study" => Study(StudyResult), into_study -> StudyResult;
    "balance" => Balance(Box<BalanceResult>), into_balance -> BalanceResult;
}

impl From<FairnessResult> for Results {
    fn from(result: FairnessResult) -> Self {
        Self::Fairness(result.into())
    }
}

impl Results {
    /// Reads a result file.
    ///
    /// # Errors
    /// As [`Self::parse`], or if the file cannot be read. Errors name the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&stored::read(path)?).map_err(|error| error.in_file(path))
    }

    /// Reads the JSON of a result.
    ///
    /// # Errors
    /// If the text is no result, is damaged, or has a newer format.
    pub fn parse(json: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            kind: Option<String>,
        }
        match text::from_json::<Header>("result", FORMAT, json)?.kind.as_deref() {
            Some("checkpoint") => {
                bail!(Syntax, "this is a checkpoint; run its command again to get the result")
            }
            Some(kind) => Self::parse_kind(kind, json),
            None => bail!(Syntax, "this is not the result of a run: it has no \"kind\""),
        }
    }

    /// The JSON that the program prints.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    /// Merges all the shards of a run, in any order, into the result of the whole run.
    ///
    /// # Errors
    /// If a shard is missing, given twice, unfinished or from another run.
    pub fn merge(parts: impl IntoIterator<Item = Self>) -> Result<Self> {
        let named = |(index, part)| (format!("result {}", index + 1), part);
        Self::merge_named(parts.into_iter().enumerate().map(named).collect())
    }

    /// Loads shards and merges them.
    ///
    /// # Errors
    /// As [`Self::load`] and [`Self::merge`]. Errors name the files.
    pub fn merge_files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let load = |path: &Path| Ok((path.display().to_string(), Self::load(path)?));
        Self::merge_named(paths.into_iter().map(|path| load(path.as_ref())).collect::<Result<_>>()?)
    }
}
