//! The trainer for the formations' networks of one stretch. They learn together, because play passes from one to another.

mod learner;
mod starts;
mod tables;

use crate::checkpoint::{self, Header};
use crate::{Command, Learn, export};
use anyhow::{Result, ensure};
use learner::Learner;
use pocket2048::internal::{Layout, Output, UNITS_A_LOGIT};
pub use starts::Mix;
use starts::Starts;
use std::path::Path;
use tables::Tables;

fn load(path: &Path, like: &Layout) -> Result<(Header, Tables)> {
    let (header, entries) = checkpoint::load(path)?;
    let is_same = header.layouts.first().is_some_and(|own| own.is_for_the_same_as(like));
    ensure!(is_same, "{} is a checkpoint of another network", path.display());
    let tables = Tables::with_entries(&header.layouts, entries)?;
    Ok((header, tables))
}

/// `fresh` is for a checkpoint that does not exist yet.
pub fn run(fresh: Vec<Layout>, path: &Path, mix: &Mix, command: &Command) -> Result<()> {
    let (mut header, mut tables) = match command {
        Command::Learn(_) if !path.exists() => (Header::new(fresh.clone()), Tables::new(&fresh)),
        _ => load(path, &fresh[0])?,
    };
    let mut learner = Learner::new(&header.layouts, Starts::new(header.layouts[0].top, mix)?, header.moves);
    match command {
        Command::Learn(options) => learn(&mut learner, &mut tables, &mut header, path, options),
        Command::Prune(size) => {
            let importance = learner.survey(&tables, size.survey * 1_000_000);
            tables.keep_only(&export::fit(&tables.weights(&header.layouts, &importance), size.bytes));
            checkpoint::save(path, &header, tables.entries())
        }
        Command::Export { size, weights, bias: logits } => {
            for layout in &mut header.layouts {
                if let Output::Chance { bias, .. } = &mut layout.output {
                    *bias = (logits * UNITS_A_LOGIT) as i16;
                }
            }
            let importance = learner.survey(&tables, size.survey * 1_000_000);
            export::write(&export::fit(&tables.weights(&header.layouts, &importance), size.bytes), weights)
        }
    }
}

fn learn(learner: &mut Learner, tables: &mut Tables, header: &mut Header, path: &Path, options: &Learn) -> Result<()> {
    while header.moves < options.until * 1_000_000 {
        let started = cpu_time::ProcessTime::now();
        tables.fade(options.keep);
        let moves = learner.learn(tables, options.method, options.every * 1_000_000);
        header.count(moves, started.elapsed(), &learner.starts.report());
        checkpoint::save(path, header, tables.entries())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plans;
    use clap::Parser;
    use pocket2048::internal::{Chooser, Formations, Packed, Space, decode, logistic};

    #[test]
    fn a_stretch_resumes_and_exports_what_it_learned() {
        let crate::Cli { command: Command::Learn(options), mix, .. } =
            crate::Cli::parse_from(["train", "formations-1024", "unused", "learn", "--until", "1"])
        else {
            panic!()
        };
        let layouts = plans::formations(6, &["012456:89cdae,37bfae".into(), ":89abcd".into()]).unwrap();
        let (mut tables, mut learner) =
            (Tables::new(&layouts), Learner::new(&layouts, Starts::new(6, &mix).unwrap(), 1));
        learner.learn(&mut tables, options.method, 50_000);
        let resumed = Tables::with_entries(&layouts, tables.entries()).unwrap();

        let weights = resumed.weights(&layouts, &learner.survey(&resumed, 50_000));
        let networks =
            layouts.iter().zip(weights).map(|(layout, weights)| decode(layout, &weights.round(1e-6).encode()));
        let (exported, board) = (Formations::new(networks.collect()), Packed(0x0000_0001_05ff_0fff));
        let learned = logistic(tables.logit(&tables.features(Chooser::new(layouts.iter()).view(board))));
        let exported = exported.value(&board) as f32 / 1e6;
        assert!((learned - 0.5).abs() > 0.03 && (exported - learned).abs() < 0.005, "{learned} became {exported}");
    }
}
