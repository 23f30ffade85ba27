//! How a league knows its agents, whichever others take part and in whatever order.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Result, bail, error};
use crate::experiment::entrant::Entrant;
use crate::rng::hex_fingerprint;
use crate::text::{self, quoted};

/// The extensions of scripts and weights. Any other file in a bot's command may be its log.
const BOT_FILES: &str =
    "py js mjs ts sh rb pl lua jl r jar wasm pt pth ckpt onnx npy npz pkl h5 bin safetensors";

/// An agent of a league.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Member {
    /// The name that it was given, or else its spec.
    pub name: String,
    pub spec: String,
    /// For a bot, the hashes of the files that decide how it plays.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, String>,
}

impl Member {
    pub fn new(name: Option<&str>, entrant: &Entrant) -> Result<Self> {
        let spec = entrant.spec.clone();
        let files = entrant.bot_command().map(bot_files).unwrap_or_default();
        let hashed = files.into_iter().map(|file| hash(&file).map(|hash| (file, hash)));
        let files = hashed.collect::<Result<_>>()?;
        Ok(Self { name: name.unwrap_or(&spec).to_owned(), spec, files })
    }

    /// Refuses an agent that is not the one whose games are `stored` under its name.
    pub fn check_unchanged(&self, stored: &Self) -> Result<()> {
        // `quoted` would cut a spec short before the place where it differs.
        let shown = |text: &str| format!("{:?}", format!("{text:.150}"));
        let is_changed = |file: &&String| self.files.get(*file) != stored.files.get(*file);
        let difference = if self.spec != stored.spec {
            format!("it is {} there and {} here", shown(&stored.spec), shown(&self.spec))
        } else if let Some(file) = stored.files.keys().find(is_changed) {
            format!("its file {} has other contents", shown(file))
        } else {
            return Ok(());
        };
        bail!(
            Setting,
            "the agent {} has changed since it joined this league: {difference}; give it a new \
             name, as in NAME=SPEC",
            quoted(&self.name)
        )
    }
}

/// The scripts and weights that a bot's command names; failing those, its program.
fn bot_files(command: &str) -> Vec<String> {
    let words = shlex::split(command).unwrap_or_default();
    let values = words.iter().filter_map(|word| Some(word.split_once('=')?.1));
    let is_file = |word: &&str| Path::new(word).is_file();
    let is_known = |word: &&str| {
        BOT_FILES.split(' ').any(|extension| text::has_extension(Path::new(word), extension))
    };
    let named = words.iter().map(String::as_str).chain(values);
    let mut files: Vec<&str> = named.filter(is_known).filter(is_file).collect();
    if files.is_empty() {
        files.extend(words.first().map(String::as_str).filter(is_file));
    }
    files.into_iter().map(str::to_owned).collect()
}

/// The hash of a file of any size.
fn hash(path: &str) -> Result<String> {
    let read = || -> io::Result<String> {
        let mut failure = None;
        let bytes = BufReader::new(File::open(path)?).bytes();
        let hash =
            hex_fingerprint(bytes.map_while(|byte| byte.map_err(|e| failure = Some(e)).ok()));
        failure.map_or(Ok(hash), Err)
    };
    read().map_err(|cause| error!(Read, source = cause, "cannot be read: {cause}").in_file(path))
}

/// What a result calls an agent without a name: its kind, and the values of the options that tell it
/// from the `others` of that kind, as in `mcts-100`.
pub(super) fn label(entrant: &Entrant, others: &[&Entrant]) -> String {
    fn options(entrant: &Entrant) -> Vec<&str> {
        let options = entrant.spec.split_once(':').filter(|_| entrant.bot_command().is_none());
        options.map_or(Vec::new(), |(_, options)| options.split(',').collect())
    }
    let kin = || others.iter().filter(|other| other.kind() == entrant.kind());
    let is_telling = |option: &&str| kin().any(|other| !options(other).contains(option));
    let values = options(entrant).into_iter().filter(is_telling);
    let values = values.filter_map(|option| option.rsplit('=').next());
    [entrant.kind()].into_iter().chain(values).collect::<Vec<_>>().join("-")
}
