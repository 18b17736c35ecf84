//! The source keeps to the layers that docs/architecture.md describes.

use std::path::{Path, PathBuf};

/// Each may use those before it.
const LAYERS: [&str; 12] = [
    "model", "rules", "notation", "roster", "compose", "export", "store", "games", "tui", "host", "cli", "web",
];

/// What only a host may touch.
const PLATFORM: &[&str] = &[
    "std::fs",
    "std::env",
    "std::thread",
    "std::process",
    "io::stdin",
    "io::stdout",
    "io::stderr",
    "SystemTime",
    "Instant",
    "Local::",
    "Utc::now",
    "path::absolute",
    ".exists()",
    ".is_file()",
    ".is_dir()",
    ".metadata()",
    ".canonicalize()",
    ".read_dir()",
    "crossterm",
];

/// Text that may not stand in any layer before the one named.
const NOT_BEFORE: [(&str, &[&str]); 4] = [
    ("store", &["std::time", "Storage"]),
    ("tui", &["ratatui", "Ctrl-", "Enter ", "Esc ", "Tab "]),
    ("host", PLATFORM),
    ("cli", &["clap"]),
];

fn product_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().unwrap().to_string_lossy().ends_with("tests") {
            continue;
        }
        if path.is_dir() {
            files.extend(product_files(&path));
        } else {
            files.push(path);
        }
    }
    files
}

#[test]
fn no_layer_uses_a_later_one_or_what_belongs_there() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (index, layer) in LAYERS.into_iter().enumerate() {
        let later = &LAYERS[index + 1..];
        let mut forbidden: Vec<String> = later.iter().map(|name| format!("crate::{name}")).collect();
        for (first_allowed, texts) in NOT_BEFORE {
            if later.contains(&first_allowed) {
                forbidden.extend(texts.iter().map(|text| text.to_string()));
            }
        }
        for file in product_files(&source.join(layer)) {
            let code = std::fs::read_to_string(&file).unwrap();
            for text in &forbidden {
                assert!(!code.contains(text), "{} has {text:?}", file.display());
            }
        }
    }
}
