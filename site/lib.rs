//! The page's session as a WebAssembly module, which `worker.js` runs for the static site.
//!
//! The module does not touch the browser's storage. The page hands in the player's progress as a map of
//! files, and each answer tells it which files to store again.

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
    /// Tells `worker.js` how many positions the running search has visited.
    #[wasm_bindgen(js_name = reportPositions)]
    fn report_positions(positions: f64);

    /// Returns the time in milliseconds since 1970.
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn date_now() -> f64;
}

/// A copy of the progress files that are in the browser's storage.
#[derive(Default)]
struct StoredFiles {
    /// The text of each file, by its name.
    all: BTreeMap<String, String>,
    /// The files that have changed since the last answer. `None` marks one that was removed.
    changed: BTreeMap<String, Option<String>>,
}

/// A [`Folder`] in memory. Its clones share its files.
#[derive(Clone)]
struct Storage(Arc<Mutex<StoredFiles>>);

impl Storage {
    fn files(&self) -> MutexGuard<'_, StoredFiles> {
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

    fn rename(&mut self, name: &str, new_name: &str) -> io::Result<()> {
        let text = self.files().all.get(name).cloned().ok_or(io::ErrorKind::NotFound)?;
        self.write(new_name, &text)?;
        self.remove(name)
    }

    fn now(&self) -> u64 {
        date_now() as u64
    }

    /// Returns a lock that holds nothing. The page prevents conflicts instead: it stores the changes only
    /// if no other tab has stored any meanwhile.
    fn lock(&mut self) -> io::Result<Lock> {
        Ok(Lock::default())
    }

    fn describe(&self, name: &str) -> String {
        format!("{name} in this browser's storage")
    }
}

/// The session as JavaScript sees it.
#[wasm_bindgen]
pub struct Session {
    session: puz::web::Session,
    storage: Storage,
}

#[wasm_bindgen]
impl Session {
    /// Creates a session. `files` is a JSON object with the text of each progress file, by its name.
    ///
    /// `seed` fixes the games' random choices, `random` must differ from run to run, and `revision` is the
    /// revision to count on from.
    #[wasm_bindgen(constructor)]
    pub fn new(files: &str, seed: u64, random: u64, revision: u32) -> Result<Session, JsError> {
        let files = StoredFiles { all: serde_json::from_str(files)?, ..StoredFiles::default() };
        let storage = Storage(Arc::new(Mutex::new(files)));
        let progress = Arc::new(Progress::new(Some(Box::new(storage.clone())), random));

        let engine = Engine::new(Settings { seed, ..Settings::default() }, NoFiles);
        let mut session = puz::web::Session::new(engine, progress, None);
        session.revision = revision.into();
        session.keep_workspace();
        session.activity().listener.get_or_init(|| |positions| report_positions(positions as f64));
        Ok(Session { session, storage })
    }

    /// Carries out a request, which is a POST if it has a `body`. Returns a JSON object with whether it
    /// succeeded (`isDone`), the response's `text`, the session's `revision` afterwards, and the files that
    /// have `changed`.
    pub fn answer(&mut self, path: &str, query: &str, body: Option<Vec<u8>>) -> String {
        let request =
            Request { is_post: body.is_some(), path, query, body: body.as_deref().unwrap_or_default() };
        let response = self.session.answer(&request);

        let changed = std::mem::take(&mut self.storage.files().changed);
        let text = String::from_utf8_lossy(&response.body);
        let answer = json!({
            "isDone": response.status == 200,
            "text": text,
            "revision": self.session.revision,
            "changed": changed,
        });
        answer.to_string()
    }
}
