//! Turns the compiled module into the JavaScript bindings and the WebAssembly that the page carries.

use anyhow::{Context, Result};
use std::path::Path;

pub fn generate(compiled: &Path) -> Result<(String, Vec<u8>)> {
    let mut generator = wasm_bindgen_cli_support::Bindgen::new();
    generator.input_path(compiled).no_modules(true)?.typescript(false).omit_default_module_path(true);
    let mut output = generator.remove_name_section(true).remove_producers_section(true).generate_output()?;
    let mut script = without_comments(output.js());
    // An import's name ends in a hash, which stands in both files and does not compress.
    for (number, import) in output.wasm_mut().imports.iter_mut().enumerate() {
        let short = format!("i{number}");
        let place = script
            .find(&format!("\n{}:", import.name))
            .with_context(|| format!("the bindings lack {}", import.name))?;
        script.replace_range(place + 1..place + 1 + import.name.len(), &short);
        import.name = short;
    }
    Ok((script, output.wasm_mut().emit_wasm()))
}

/// The generator puts each comment on lines of its own.
fn without_comments(script: &str) -> String {
    let is_code = |line: &&str| !line.is_empty() && !["//", "/*", "*"].iter().any(|start| line.starts_with(start));
    script.lines().map(str::trim).filter(is_code).collect::<Vec<_>>().join("\n")
}
