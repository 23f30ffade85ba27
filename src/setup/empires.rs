//! Empires: a world of continents, and the players on it.
//!
//! The noise uses only arithmetic and square roots, which give the same bits on every platform.

use std::sync::Arc;

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};

use super::Terrain;
use super::template::{DealTemplate, draw_cells, land};
use crate::error::{Result, error};
use crate::grid::{Board, Cell};
use crate::rng::Rng;
use crate::rules::{Rules, Sides, Values};

/// Generates the maps of a run.
#[derive(Debug)]
pub(super) struct MapGenerator {
    board: Arc<Board>,
    land: usize,
    /// `None` where every 19 is a player.
    players: Option<usize>,
    /// The rules with the uniform values that Empires always has.
    rules: Rules,
}

impl MapGenerator {
    pub(super) fn new(rules: &Rules) -> Result<Self> {
        let (width, height) = (rules.width, rules.height);
        let land = ((width * height) as f64 * rules.land).round() as usize;
        let players = rules.players.or(rules.seats);
        let fewest = players.unwrap_or(2);
        let refuse = |key, cause: &str| Err(error!(Setup, setting = key, "{cause}"));
        if rules.deck.is_some() {
            return refuse("deck", "Empires draws its values uniformly, so it takes no deck");
        } else if rules.seats.is_some_and(|seats| seats != fewest) {
            let cause = format!("seats = 2 and players = {fewest} contradict each other");
            return refuse("seats", &cause);
        } else if rules.sides == Sides::Pairs && players != Some(4) {
            return refuse("sides", "pairs needs four seats; on an Empires map set players = 4");
        } else if rules.capitals.is_some() && players.is_none() {
            let cause = "maps differ in their number of seats; for capitals set players";
            return refuse("capitals", cause);
        } else if land < fewest {
            let cause =
                format!("{fewest} players need as many cells of land, and this map has {land}");
            return refuse("land", &cause);
        }
        let board = Board::new(width, height, |_| true).map_err(|e| e.for_setting("width"))?.into();
        Ok(Self { board, land, players, rules: Rules { values: Values::Uniform, ..rules.clone() } })
    }

    /// Whether maps differ in their number of players.
    pub(super) fn seats_vary(&self) -> bool {
        self.players.is_none()
    }

    /// Draws a placement: the terrain and the capitals.
    pub(super) fn draw(&self, rng: &mut Rng) -> Result<DealTemplate> {
        let terrain = self.terrain(rng);
        let land = land(&self.board, Some(&terrain));
        let mut capitals = self.players.map_or(Vec::new(), |count| draw_cells(&land, count, rng));
        // One value in twenty makes a player. A small map may have to be dealt again.
        while capitals.len() < 2 {
            capitals = land.iter().copied().filter(|_| rng.below(20) == 0).collect();
        }
        capitals.sort_unstable();
        DealTemplate::dealt(self.board.clone(), Some(terrain.into()), capitals, &self.rules)
    }

    /// The highest squares are land, so that every map has exactly as much as the rules ask.
    fn terrain(&self, rng: &mut Rng) -> Vec<Terrain> {
        let world = TerrainNoise::new(&self.board, rng);
        let cells = self.board.cells();
        let heights: Vec<f32> = cells.iter().map(|&cell| world.height(cell)).collect();
        let mut highest: Vec<usize> = (0..cells.len()).collect();
        highest.sort_by(|&a, &b| heights[b].total_cmp(&heights[a]));
        let mut terrain = vec![Terrain::Water; cells.len()];
        for &index in &highest[..self.land] {
            terrain[index] = world.climate(cells[index]);
        }
        terrain
    }
}

/// The noise fields of one map.
///
/// Lengths are in units of the square root of the map's area, so that a larger map is the same
/// kind of world in finer detail.
struct TerrainNoise {
    unit: f32,
    /// Half the map's width and half its height.
    half: (f32, f32),
    /// The centres of the continents. Oceans follow their Voronoi edges.
    centres: Vec<(f32, f32)>,
    /// Domain warping in x and y, which bends the oceans' straight lines.
    warp: [FastNoiseLite; 2],
    coast: FastNoiseLite,
    temperature: FastNoiseLite,
    rain: FastNoiseLite,
}

impl TerrainNoise {
    fn new(board: &Board, rng: &mut Rng) -> Self {
        let (width, height) = (board.width() as f32, board.height() as f32);
        let unit = (width * height).sqrt();
        let half = (width / unit / 2.0, height / unit / 2.0);
        let mut centres = Vec::new();
        for _ in 0..4 + rng.below(3) {
            // Best-candidate sampling keeps the continents apart, yet unequal.
            let mut along = |half: f32| (rng.unit() as f32 * 1.6 - 0.8) * half;
            let candidates = [(); 4].map(|()| (along(half.0), along(half.1)));
            let clearance = |&point: &(f32, f32)| nearest_two(&centres, point).0;
            let farthest =
                candidates.into_iter().max_by(|a, b| clearance(a).total_cmp(&clearance(b)));
            centres.extend(farthest);
        }
        let mut noise = |frequency, octaves| {
            let mut noise = FastNoiseLite::with_seed((rng.word() >> 34) as i32);
            noise.set_noise_type(Some(NoiseType::OpenSimplex2));
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(octaves));
            noise.set_frequency(Some(frequency));
            noise
        };
        let warp = [noise(1.6, 3), noise(1.6, 3)];
        let (coast, temperature, rain) = (noise(3.5, 5), noise(4.0, 4), noise(3.0, 4));
        Self { unit, half, centres, warp, coast, temperature, rain }
    }

    /// The centre of a square, relative to the centre of the map.
    fn point(&self, cell: Cell) -> (f32, f32) {
        let along = |index: usize, half: f32| (index as f32 + 0.5) / self.unit - half;
        (along(cell.column(), self.half.0), along(cell.row(), self.half.1))
    }

    /// The distance from the nearest ocean or edge of the map, plus noise.
    fn height(&self, cell: Cell) -> f32 {
        let (x, y) = self.point(cell);
        let [east, south] = self.warp.each_ref().map(|warp| 0.11 * warp.get_noise_2d(x, y));
        let (nearest, next) = nearest_two(&self.centres, (x + east, y + south));
        let to_edge = (self.half.0 - x.abs()).min(self.half.1 - y.abs() + 0.02);
        ((next - nearest) / 2.0).min(to_edge).min(0.11) + 0.07 * self.coast.get_noise_2d(x, y)
    }

    fn climate(&self, cell: Cell) -> Terrain {
        let (x, y) = self.point(cell);
        let latitude = y.abs() / self.half.1;
        if latitude + 0.16 * self.temperature.get_noise_2d(x, y) > 0.72 {
            Terrain::Snow
        } else if latitude + 0.4 * self.rain.get_noise_2d(x, y) < 0.19 {
            Terrain::Desert
        } else {
            Terrain::Forest
        }
    }
}

/// The two smallest distances from a point to the centres.
fn nearest_two(centres: &[(f32, f32)], (x, y): (f32, f32)) -> (f32, f32) {
    centres.iter().fold((f32::MAX, f32::MAX), |(nearest, next), centre| {
        let (across, down) = (centre.0 - x, centre.1 - y);
        let distance = (across * across + down * down).sqrt();
        (nearest.min(distance), next.min(nearest.max(distance)))
    })
}
