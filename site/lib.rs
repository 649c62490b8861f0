//! The page's session, for `worker.js`. Its progress is a map of files that the page hands in, and
//! takes the changes to.

#![cfg(target_arch = "wasm32")]

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use puz::interpreter::{Lock, NoFiles};
use puz::progress::{Folder, Progress};
use puz::web::Request;
use puz::{Engine, Settings};
use serde_json::json;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportPositions)]
    fn report_positions(positions: f64);
}

#[derive(Default)]
struct Files {
    all: BTreeMap<String, String>,
    /// Since the last answer. `None` is a file that has gone.
    changed: BTreeMap<String, Option<String>>,
}

#[derive(Clone)]
struct Storage(Arc<Mutex<Files>>);

impl Storage {
    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Folder for Storage {
    fn names(&self) -> Vec<String> {
        self.files().all.keys().cloned().collect()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files().all.get(name).cloned().map(String::into_bytes))
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        let mut files = self.files();
        files.all.insert(name.to_owned(), text.to_owned());
        files.changed.insert(name.to_owned(), Some(text.to_owned()));
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        let mut files = self.files();
        files.all.remove(name);
        files.changed.insert(name.to_owned(), None);
        Ok(())
    }

    /// The page stores the changes only if no other tab has stored any meanwhile.
    fn lock(&mut self) -> io::Result<Lock> {
        Ok(Lock::default())
    }

    fn describe(&self, name: &str) -> String {
        format!("{name} in this browser's storage")
    }
}

#[wasm_bindgen]
pub struct Session {
    session: puz::web::Session,
    storage: Storage,
}

#[wasm_bindgen]
impl Session {
    /// `files` is JSON: the text of each, by name.
    #[wasm_bindgen(constructor)]
    pub fn new(files: &str, seed: u64, random: u64, revision: u32) -> Result<Session, JsError> {
        let storage =
            Storage(Arc::new(Files { all: serde_json::from_str(files)?, ..Files::default() }.into()));
        let progress = Arc::new(Progress::new(Some(Box::new(storage.clone())), random));
        let mut session = puz::web::Session::new(
            Engine::new(Settings { seed, ..Settings::default() }, NoFiles),
            progress,
            None,
        );
        session.revision = revision.into();
        session.activity().listener.get_or_init(|| |positions| report_positions(positions as f64));
        Ok(Session { session, storage })
    }

    /// JSON: the response, the revision after it, and the files that have changed.
    pub fn answer(&mut self, path: &str, query: &str, body: Option<Vec<u8>>) -> String {
        let request =
            Request { is_post: body.is_some(), path, query, body: body.as_deref().unwrap_or_default() };
        let response = self.session.answer(&request);
        let changed = std::mem::take(&mut self.storage.files().changed);
        let text = String::from_utf8_lossy(&response.body);
        json!({ "isDone": response.status == 200, "text": text, "revision": self.session.revision, "changed": changed }).to_string()
    }
}
