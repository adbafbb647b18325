//! All that a run needs to go on as if it had never stopped.

use std::collections::VecDeque;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

use connect4_net::weights::Weights;
use connect4_rules::Rng;

use crate::fit::{Model, Numbers};
use crate::sample::Sample;

const FILE: &str = "checkpoint";
const MAGIC: &[u8] = b"connect4-net-training 2\n";

/// The net for one parity of the empty cells, with the latest samples of that parity.
pub struct Learner {
    pub model: Model,
    pub samples: VecDeque<Sample>,
}

pub struct Checkpoint {
    pub seed: u64,
    /// How many have been finished.
    pub rounds: u64,
    pub learners: [Learner; 2],
}

fn parts(model: &mut Model) -> [&mut Numbers; 4] {
    [&mut model.weights, &mut model.average, &mut model.momentum, &mut model.variance]
}

fn next<const N: usize>(bytes: &mut &[u8]) -> io::Result<[u8; N]> {
    let mut next = [0; N];
    bytes.read_exact(&mut next).map(|()| next)
}

impl Checkpoint {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let learners =
            [(); 2].map(|()| Learner { model: Model::new(rng), samples: VecDeque::new() });
        Self { seed, rounds: 0, learners }
    }

    /// The one in `folder`, or else a new one that starts from the `first` weights.
    pub fn open(folder: &Path, seed: u64, first: &Weights) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let path = folder.join(FILE);
        if !path.exists() {
            let mut checkpoint = Self::new(seed);
            for (learner, side) in checkpoint.learners.iter_mut().zip(&first.0) {
                learner.model.resume(side);
            }
            return Ok(checkpoint);
        }
        match Self::load(&path)? {
            checkpoint if checkpoint.seed == seed => Ok(checkpoint),
            Self { seed: found, .. } => Err(io::Error::other(format!(
                "{} was made with the seed {found}, not {seed}",
                path.display()
            ))),
        }
    }

    pub fn weights(&self) -> Weights {
        Weights(self.learners.each_ref().map(|learner| learner.model.quantised()))
    }

    fn load(path: &Path) -> io::Result<Self> {
        let file = fs::read(path)?;
        let checked = file.strip_prefix(MAGIC).and_then(<[u8]>::split_last_chunk);
        let checked = checked.filter(|(body, hash)| crc32fast::hash(body).to_le_bytes() == **hash);
        let Some((mut body, _)) = checked else {
            let path = path.display();
            return Err(io::Error::other(format!("{path} is damaged, or of another version")));
        };
        let mut checkpoint = Self::new(u64::from_le_bytes(next(&mut body)?));
        checkpoint.rounds = u64::from_le_bytes(next(&mut body)?);
        for learner in &mut checkpoint.learners {
            for number in parts(&mut learner.model).into_iter().flat_map(|part| &mut part.0) {
                *number = f32::from_le_bytes(next(&mut body)?);
            }
            for _ in 0..u64::from_le_bytes(next(&mut body)?) {
                learner
                    .samples
                    .push_back(bytemuck::cast(next::<{ size_of::<Sample>() }>(&mut body)?));
            }
        }
        Ok(checkpoint)
    }

    /// Replaces the file in one step, so that a run may be ended at any moment.
    pub fn save(&mut self, folder: &Path) -> io::Result<()> {
        let path = folder.join(FILE);
        let mut file = [MAGIC, &self.seed.to_le_bytes(), &self.rounds.to_le_bytes()].concat();
        for learner in &mut self.learners {
            let numbers = parts(&mut learner.model).into_iter().flat_map(|part| &part.0);
            file.extend(numbers.flat_map(|number| number.to_le_bytes()));
            file.extend((learner.samples.len() as u64).to_le_bytes());
            file.extend(learner.samples.iter().flat_map(bytemuck::bytes_of));
        }
        file.extend(crc32fast::hash(&file[MAGIC.len()..]).to_le_bytes());
        let partial = path.with_extension("partial");
        fs::write(&partial, file)?;
        fs::rename(partial, path)
    }
}
