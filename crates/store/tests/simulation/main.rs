//! Random histories of up to three tabs on two devices, over a database that delays, aborts, hangs and fills.
//!
//! `HISTORIES=1000000` runs that many, `FIRST=N` starts at history N, and `TRACE=N` prints history N step by step.
//!
//! A ledger that shares no code with the store checks them. It allows one race: a game that is deleted while a closing
//! tab is still writing it for the first time may come back.

mod device;
mod history;
mod ledger;
mod line;

const USUAL_HISTORIES: u64 = 5000;

fn number(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect("a number"))
}

#[test]
fn every_promised_line_is_there_once() {
    if let Some(seed) = number("TRACE") {
        history::run(seed, true);
        return;
    }
    let histories = number("HISTORIES").unwrap_or(USUAL_HISTORIES);
    let (mut checked, mut failed) = (0, Vec::new());
    for (done, seed) in (1..=histories).zip(number("FIRST").unwrap_or(0)..) {
        match std::panic::catch_unwind(|| history::run(seed, false)) {
            Ok(lines) => checked += lines as u64,
            Err(_) => {
                println!("that was history {seed}");
                failed.push(seed);
            }
        }
        if done % 10_000 == 0 || done == histories {
            println!("{done} histories, {checked} promised lines checked, {} failed", failed.len());
        }
    }
    assert!(failed.is_empty(), "{} histories failed, first {:?}", failed.len(), &failed[..failed.len().min(10)]);
    assert!(checked > histories, "the histories promise too little to show anything");
}
