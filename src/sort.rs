//! Sorting for code that goes into the page. The standard sorts are compiled afresh for each type and order, at 2 KB of
//! the file each time. Here one copy sorts positions for all.

use std::cmp::Ordering;

/// A stable sort.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (one, other) in swaps(items.len(), &|one, other| compare(&items[one], &items[other])).into_iter().enumerate() {
        items.swap(one, other);
    }
}

/// A stable sort.
pub fn sort_by_key<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    sort_by(items, |one, other| key(one).cmp(&key(other)));
}

/// For each position in turn, the one to swap it with.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_unstable_by(|&one, &other| compare(one, other).then(one.cmp(&other)));
    // Earlier swaps move items about, so keep where each is now, and which is at each position.
    let (mut position_of, mut item_at): (Vec<usize>, Vec<usize>) = (0..length).map(|index| (index, index)).unzip();
    for (position, source) in sources.iter_mut().enumerate() {
        let displaced = item_at[position];
        *source = position_of[*source];
        (item_at[*source], position_of[displaced]) = (displaced, *source);
    }
    sources
}

#[test]
fn it_sorts_as_the_standard_stable_sort_does() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..200 {
        let mut items: Vec<(u8, usize)> = (0..length).map(|index| (random.u8(..20), index)).collect();
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        sort_by_key(&mut items, |item| item.0);
        assert_eq!(items, expected);
    }
}
