//! Makes the enum `Text` from the names in words/*.txt, and fails on a line that is not whole in both languages.
//! The wording itself stays out of the module: the page carries it as text that anyone can edit.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=words");
    let mut files = fs::read_dir("words")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.sort();
    let wording = files.iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?.join("\n");

    let mut names = BTreeSet::new();
    for line in wording.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
        let name = check(line).map_err(|fault| format!("{fault}: {line}"))?;
        if !names.insert(name) {
            return Err(format!("{name} has two lines").into());
        }
    }
    let names = Vec::from_iter(names);
    let code = format!(
        "#[derive(Clone, Copy, PartialEq)]\npub(crate) enum Text {{ {} }}\nconst NAMES: &str = \"{}\";",
        names.join(", "),
        names.join(" ")
    );
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("text.rs"), code)?;
    Ok(fs::write(out.join("words.txt"), wording)?)
}

fn check(line: &str) -> Result<&str, &'static str> {
    let [name, english, chinese] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
        return Err("a line is Name | English | Chinese");
    };
    if english.is_empty() || chinese.is_ascii() {
        return Err("a translation is missing");
    }
    if places(english) != places(chinese) {
        return Err("the languages use different values");
    }
    Ok(name)
}

fn places(template: &str) -> BTreeSet<Option<char>> {
    template.split('{').skip(1).map(|rest| rest.chars().next()).collect()
}
