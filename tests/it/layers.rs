//! The library's modules import only from the layers below their own.

use std::fs;
use std::path::Path;

/// From the bottom up. `docs/architecture.md` draws the same order.
const LAYERS: [&[&str]; 10] = [
    &["text", "random"],
    &["accordion", "dinosaurs"],
    &["lang"],
    &["formats", "scene"],
    &["picture"],
    &["interpreter"],
    &["progress", "render", "disk"],
    &["engine"],
    &["web"],
    &["lib"],
];

fn layer_of(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("`{module}` is in no layer; import an item from its own module"))
}

/// Returns the top-level modules that a source file names after `crate::`, outside its comments.
fn imported_modules(source: &str) -> Vec<String> {
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let first_name =
        |path: &str| path.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let mut modules = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(group) => modules.extend(group.split('}').next().unwrap().split(',').map(first_name)),
            None => modules.push(first_name(path)),
        }
    }
    modules
}

#[test]
fn no_module_imports_from_its_own_layer_or_above() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = 0;
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        if path.extension().is_none_or(|extension| extension != "rs") || path.starts_with(root.join("bin")) {
            continue;
        }
        let top = path.strip_prefix(&root).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs");
        for imported in imported_modules(&fs::read_to_string(&path).unwrap()) {
            assert!(
                imported == module || layer_of(&imported) < layer_of(module),
                "{path:?} imports {imported}"
            );
            imports += 1;
        }
    }
    assert!(imports > 100);
}
