//! A study as one text, for a machine that has none of its files.

use serde::{Deserialize, Serialize};

use super::Study;
use super::grid::Grid;
use crate::error::{Result, bail};
use crate::experiment::stored::{self, FORMAT, VERSION};
use crate::text;

#[derive(Serialize, Deserialize)]
struct Packed {
    format: u64,
    version: String,
    name: String,
    title: Option<String>,
    seed: u64,
    grids: Vec<Grid>,
}

impl Study {
    /// The study's file with all the layouts, rules and tables that it names, for
    /// [`Study::unpack`] on another machine. Of the options only the seed goes with it.
    ///
    /// The format is not stable: only the same version of this crate reads it.
    pub(crate) fn pack(&self) -> Result<String> {
        let packed = |grid: &Grid| {
            let variants = grid.variants_by_layout();
            let variants = variants.map_err(|e| e.context(format_args!("grid {}", grid.name)))?;
            Ok(Grid { packed: Some(variants), ..grid.clone() })
        };
        let grids = self.grids.iter().map(packed).collect::<Result<_>>()?;
        let (name, title, seed) = (self.name.clone(), self.title.clone(), self.seed);
        let version = VERSION.into();
        Ok(stored::to_json(&Packed { format: FORMAT, version, name, title, seed, grids }))
    }

    /// Reads the text of [`Study::pack`].
    pub(crate) fn unpack(packed: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            version: String,
        }
        let Header { version } = text::from_json("packed study", FORMAT, packed)?;
        if version != VERSION {
            let version = text::quoted(&version);
            bail!(Version, "this study was packed by version {version}, and this is {VERSION}");
        }
        let Packed { name, title, seed, grids, .. } =
            text::from_json("packed study", FORMAT, packed)?;
        let mut study = Self { name, title, seed, ..Self::blank() };
        grids.into_iter().try_for_each(|grid| study.add(grid))?;
        Ok(study)
    }
}
