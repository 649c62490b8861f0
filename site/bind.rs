//! A build tool for the static site. `bind WASM FOLDER` runs wasm-bindgen on the compiled module `WASM`,
//! and writes the finished module to `FOLDER` with the JavaScript that calls it.
//!
//! The tool is part of this package so that it always has the version of wasm-bindgen that the module
//! was built with.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let [_program, wasm, folder] = &arguments[..] else {
        return Err("usage: bind WASM FOLDER".into());
    };

    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").web(true)?.typescript(false).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
