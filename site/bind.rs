//! `bind WASM FOLDER` writes the module and the JavaScript that calls it. As part of this package,
//! it always has the version of wasm-bindgen that the module was built with.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: bind WASM FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").web(true)?.typescript(false).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
