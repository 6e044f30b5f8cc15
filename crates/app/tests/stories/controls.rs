//! Every control on every screen means something, and a player pressing at random breaks nothing.

use crate::support::*;
use pocket2048_app::{Action, Element, WORDING};
use std::collections::HashSet;

/// All that a player could notice of an element.
fn describe(element: &Element) -> String {
    let own = |element: &Element| format!("{} {} {:?}", element.tag, element.id, element.attributes);
    descendants(element).into_iter().map(own).collect()
}

fn check_markup(screen: &Element) {
    let (all, mut ids) = (descendants(screen), HashSet::new());
    let in_forms: Vec<&Element> =
        all.iter().filter(|element| element.tag == "form").flat_map(|form| descendants(form)).collect();
    for element in &all {
        assert!(element.id.is_empty() || ids.insert(&element.id), "two elements are #{}", element.id);
        let names: HashSet<_> = element.attributes.iter().map(|(name, _)| name).collect();
        assert_eq!(names.len(), element.attributes.len(), "#{} has an attribute twice", element.id);
        let is_submit = element.tag == "button" && in_forms.iter().any(|other| std::ptr::eq(*other, *element));
        let looks_like_control = ["button", "input", "textarea", "form"].contains(&element.tag);
        if looks_like_control && !is_submit && element.attribute("readonly").is_none() {
            assert!(element.is_control() && !element.id.is_empty(), "a {} #{} means nothing", element.tag, element.id);
        }
    }
}

#[test]
fn every_control_does_something() {
    let mut pressed = HashSet::new();
    for seed in 0..4 {
        let (mut tab, mut rng) = (Device::numbered(seed).open(), fastrand::Rng::with_seed(seed));
        for _ in 0..350 {
            if tab.has("new-game") && rng.u8(..6) == 0 {
                tab.play(1000);
            }
            let screen = tab.top();
            check_markup(&screen);
            // What is chosen already may be pressed to no effect.
            let is_open = |element: &&Element| {
                let is_set = ["aria-disabled", "aria-pressed", "aria-current"]
                    .map(|name| element.attribute(name) == Some("true"));
                element.is_control() && !is_set.contains(&true)
            };
            let controls: Vec<&Element> = descendants(&screen).into_iter().filter(is_open).collect();
            let kind = |element: &Element| element.id.replace(|letter: char| letter.is_ascii_digit(), "");
            let fresh: Vec<&Element> =
                controls.iter().copied().filter(|element| !pressed.contains(&kind(element))).collect();
            let control = rng.choice(if fresh.is_empty() { controls } else { fresh }).unwrap();
            pressed.insert(kind(control));

            let noticed = |tab: &Tab| (describe(&tab.top()), tab.page_text(), tab.view().speech, tab.outputs.len());
            // A refusal that is on screen already may be given again.
            let (before, has_notice) = (noticed(&tab), !tab.shows("notices").is_empty());
            tab.type_in(&control.id, &rng.u32(..100).to_string());
            assert!(noticed(&tab) != before || (has_notice && control.tag == "form"), "#{} did nothing", control.id);
            if rng.u8(..12) == 0 {
                tab.send(Action::Back);
            }
        }
    }
    assert!(pressed.len() > 100, "only {} kinds of control were reached", pressed.len());
}

#[test]
fn the_chinese_wording_leaves_no_english_sentence() {
    let names = [
        "English",
        "Gabriele Cirulli",
        "pocket",
        "verse",
        "EndgameTablebase",
        "gameState",
        "html",
        "Safari",
        "Firefox",
    ];
    // The lines that say what a rule allows have to name it as the file does.
    for line in WORDING.lines().filter(|line| line.contains('|') && !line.starts_with("Allowed")) {
        let chinese =
            names.iter().fold(line.rsplit('|').next().unwrap().to_owned(), |text, name| text.replace(name, ""));
        assert!(!chinese.contains(|letter: char| letter.is_ascii_lowercase()), "{line}");
    }
}
