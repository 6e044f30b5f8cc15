//! The trainer for a network that looks at a board in every symmetry: a size's, or an edge's.

use crate::checkpoint::{self, Header};
use crate::course::Course;
use crate::edges::Edges;
use crate::games::Games;
use crate::learner::Learner;
use crate::tables::{MOST_SHAPES, Tables};
use crate::{Command, Learn, export};
use anyhow::{Result, bail, ensure};
use pocket2048::internal::{Layout, Output, Packed};
use std::path::Path;

/// `fresh` is for a checkpoint that does not exist yet.
pub fn run(fresh: Layout, path: &Path, focus: f32, command: &Command) -> Result<()> {
    let feature_count = |layout: &Layout| layout.features(Packed::default()).len();
    let (header, tables) = match command {
        Command::Learn(options) if !path.exists() => {
            (Header::new(vec![fresh.clone()]), Tables::optimistic(options.optimism, feature_count(&fresh)))
        }
        _ => {
            let (header, entries) = checkpoint::load(path)?;
            let is_same = matches!(&header.layouts[..], [own] if own.is_for_the_same_as(&fresh));
            ensure!(is_same, "{} is a checkpoint of another network", path.display());
            (header, Tables::with_entries(entries))
        }
    };
    ensure!(header.layouts[0].shapes.len() <= MOST_SHAPES, "this trainer has room for {MOST_SHAPES} shapes");
    let layout = header.layouts[0].clone();
    match feature_count(&layout) {
        32 if layout.output == Output::Rating => {
            run_with::<_, 32>(Edges::new(layout.top, focus), header, &tables, path, command)
        }
        32 => run_with::<_, 32>(Games::new(&layout, focus), header, &tables, path, command),
        16 if layout.output != Output::Rating => {
            run_with::<_, 16>(Games::new(&layout, focus), header, &tables, path, command)
        }
        count => {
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
    let layout = &header.layouts[0];
    match command {
        Command::Learn(options) => learn::<C, N>(course, header, tables, path, options),
        Command::Prune(_) => bail!("this network plays better when it is pruned in one step, by export"),
        Command::Export { size, weights, .. } => {
            let importance = Learner::<C, N>::survey(course, layout, tables, size.survey * 1_000_000);
            export::write(&export::fit(&[importance.weights(layout, tables)], size.bytes), weights)
        }
    }
}

fn learn<C: Course, const N: usize>(
    course: C,
    mut header: Header,
    tables: &Tables,
    path: &Path,
    options: &Learn,
) -> Result<()> {
    let mut learner = Learner::<C, N>::new(course, &header.layouts[0], options.method, header.moves);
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
    use crate::tables::Places;
    use crate::{Cli, plans};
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
        checkpoint::save(&path, &Header::new(vec![layout.clone()]), tables.stored()).unwrap();
        let (header, entries) = checkpoint::load(&path).unwrap();
        assert_eq!(header.layouts[0], layout);

        let resumed = Tables::with_entries(entries);
        let importance = Learner::<_, N>::survey(Games::new(&layout, 0.0), &layout, &resumed, 30_000);
        let network = decode(&layout, &importance.weights(&layout, &resumed).round(1e-4).encode());
        let (board, mut places) = (Packed(0x0001_0021), Places::default());
        learner.aim(&mut places, board);
        let (learned, exported) = (tables.value(&places), (network.sum(board) * SCORE_A_UNIT) as f32);
        assert!(learned > 100.0 && (exported - learned).abs() < 64.0, "{learned} became {exported}");
    }

    #[test]
    fn learning_resumes_and_exports_what_it_learned() {
        learns_resumes_and_exports::<32>("3x3", Some("012546,014528,012456,456019"));
        learns_resumes_and_exports::<16>("3x3", None);
    }
}
