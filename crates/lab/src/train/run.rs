//! One run of the trainer: it loads a checkpoint, picks the course, and learns or exports.

use crate::checkpoint::{self, Header};
use crate::course::Course;
use crate::games::Games;
use crate::learner::Learner;
use crate::stretches::Stretches;
use crate::tables::{MOST_SHAPES, Tables};
use crate::{Cli, Command, Export, Learn, export};
use anyhow::{Result, bail, ensure};
use pocket2048::internal::{Layout, Output, Packed, UNITS_A_LOGIT};
use std::path::Path;

/// `fresh` is for a checkpoint that does not exist yet.
pub fn run(fresh: Layout, cli: &Cli) -> Result<()> {
    let (path, command) = (&cli.checkpoint, &cli.command);
    let feature_count = |layout: &Layout| layout.features(Packed::default()).len();
    let (header, tables) = match command {
        Command::Learn(options) if !path.exists() => {
            (Header::new(fresh.clone()), Tables::optimistic(options.optimism, feature_count(&fresh)))
        }
        _ => {
            let (header, entries) = checkpoint::load(path)?;
            let is_same = header.layout.is_for_the_same_as(&fresh);
            ensure!(is_same, "{} is a checkpoint of another network", path.display());
            (header, Tables::with_entries(entries))
        }
    };
    ensure!(header.layout.shapes.len() <= MOST_SHAPES, "this trainer has room for {MOST_SHAPES} shapes");
    let layout = header.layout.clone();
    match (layout.output, feature_count(&layout)) {
        (Output::Chance { .. }, 32) => {
            run_with::<_, 32>(Stretches::new(layout.top, cli.focus, cli.discount), header, &tables, path, command)
        }
        (Output::Points { .. }, 32) => {
            run_with::<_, 32>(Games::new(&layout, cli.focus), header, &tables, path, command)
        }
        (Output::Points { .. }, 16) => {
            run_with::<_, 16>(Games::new(&layout, cli.focus), header, &tables, path, command)
        }
        (_, count) => {
            bail!("the shapes make {count} features in all symmetries, and this trainer takes 32, or 16 for a size")
        }
    }
}

fn run_with<C: Course, const N: usize>(
    course: C,
    header: Header,
    tables: &Tables,
    path: &Path,
    command: &Command,
) -> Result<()> {
    match command {
        Command::Learn(options) => learn::<C, N>(course, header, tables, path, options),
        Command::Export(options) => ship::<C, N>(course, header.layout.clone(), tables, options),
    }
}

fn ship<C: Course, const N: usize>(course: C, mut layout: Layout, tables: &Tables, options: &Export) -> Result<()> {
    if let Output::Chance { bias } = &mut layout.output {
        *bias = (options.bias * UNITS_A_LOGIT).round() as i16;
    }
    let importance = Learner::<C, N>::survey(course, &layout, tables, options.survey * 1_000_000);
    export::write(&export::fit(&importance.weights(&layout, tables), options.bytes), &options.weights)
}

fn learn<C: Course, const N: usize>(
    course: C,
    mut header: Header,
    tables: &Tables,
    path: &Path,
    options: &Learn,
) -> Result<()> {
    let mut learner = Learner::<C, N>::new(course, &header.layout, options.method, header.moves);
    while header.moves < options.until * 1_000_000 {
        let started = cpu_time::ProcessTime::now();
        tables.fade(options.keep);
        let moves = learner.run(tables, options.every * 1_000_000);
        header.count(moves, started.elapsed(), &learner.course.report());
        checkpoint::save(path, &header, tables.stored())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plans;
    use crate::tables::Places;
    use clap::Parser;
    use pocket2048::internal::{SCORE_A_UNIT, decode};

    fn learns_resumes_and_exports<const N: usize>(size: &str, shapes: Option<&str>) {
        let (folder, layout) = (tempfile::tempdir().unwrap(), plans::game(size, shapes).unwrap());
        let path = folder.path().join("test.checkpoint");
        let Command::Learn(options) = Cli::parse_from(["train", size, "unused", "learn", "--until", "1"]).command
        else {
            panic!()
        };
        let tables = Tables::optimistic(0.0, N);
        let mut learner = Learner::<_, N>::new(Games::new(&layout, 0.0), &layout, options.method, 1);
        learner.run(&tables, 30_000);
        checkpoint::save(&path, &Header::new(layout.clone()), tables.stored()).unwrap();
        let (header, entries) = checkpoint::load(&path).unwrap();
        assert_eq!(header.layout, layout);

        let resumed = Tables::with_entries(entries);
        let importance = Learner::<_, N>::survey(Games::new(&layout, 0.0), &layout, &resumed, 30_000);
        let network = decode(&layout, &importance.weights(&layout, &resumed).round(1e-4).encode());
        let (board, mut places) = (Packed(0x0001_0021), Places::default());
        learner.aim(&mut places, board);
        let (learned, exported) = (tables.sum(&places), (network.sum(board) * SCORE_A_UNIT) as f32);
        assert!(learned > 100.0 && (exported - learned).abs() < 64.0, "{learned} became {exported}");
    }

    #[test]
    fn learning_resumes_and_exports_what_it_learned() {
        learns_resumes_and_exports::<32>("3x3", None);
        learns_resumes_and_exports::<16>("3x3", Some("012546,014528"));
    }
}
