//! What kind of browser this is.

use crate::dom::{document, now, property, window};
use crate::sharing;
use pocket2048_app::{Platform, RulesBlock};

pub fn entropy() -> u64 {
    let mut entropy = now().to_le_bytes();
    let _ = window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut entropy));
    u64::from_le_bytes(entropy)
}

/// Empty if the file's owner has deleted the element.
fn text_of(id: &str) -> String {
    document().get_element_by_id(id).and_then(|element| element.text_content()).unwrap_or_default()
}

/// No feature tells how a browser treats stored data, so that is read from its name.
pub fn describe() -> Platform {
    let navigator = window().navigator();
    let agent = navigator.user_agent().unwrap_or_default();
    let address = window().location().href().ok().filter(|href| href.starts_with("http"));
    let is_firefox = agent.contains("Firefox/");
    let is_apple_webkit = agent.contains("Mac OS X") && agent.contains("WebKit/") && !agent.contains("Chrome/");
    // Desktops have `vibrate` and no motor, and Firefox's does nothing.
    let is_handheld = || window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches());
    Platform {
        rules_block: RulesBlock::read(&text_of("rules")),
        challenge: text_of("challenge").split_whitespace().collect(),
        languages: navigator.languages().iter().filter_map(|tag| tag.as_string()).collect(),
        saves_follow_path: is_firefox && address.is_none(),
        vibrates: property(&navigator, "vibrate").is_function() && !is_firefox && is_handheld(),
        evicts_saves: is_apple_webkit && !property(&navigator, "standalone").is_truthy(),
        prompts_to_persist: is_firefox,
        shares_text: property(&navigator, "share").is_function(),
        shares_files: sharing::takes_files(),
        address: address.and_then(|href| Some(href.split('#').next()?.to_owned())),
    }
}
