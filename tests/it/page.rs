//! Runs the page's session in this process, as the static site does, with its progress in memory.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use puz::interpreter::{Lock, NoFiles};
use puz::progress::{Folder, Progress};
use puz::web::{Request, Session};
use puz::{Engine, Settings};
use serde_json::{Value, json};

/// A clock that all pages share, and that moves on whenever it is read.
static CLOCK: AtomicU64 = AtomicU64::new(1_800_000_000_000);

/// A progress folder in memory. Its clones share its files.
#[derive(Clone, Default)]
pub(crate) struct MemoryFolder(Arc<Mutex<BTreeMap<String, String>>>);

impl MemoryFolder {
    /// Returns a copy of a folder on the disk.
    pub(crate) fn copy_of(path: impl AsRef<Path>) -> MemoryFolder {
        let folder = MemoryFolder::default();
        for file in std::fs::read_dir(path).unwrap().flatten() {
            let text = std::fs::read_to_string(file.path()).unwrap();
            folder.files().insert(file.file_name().into_string().unwrap(), text);
        }
        folder
    }

    pub(crate) fn files(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.0.lock().unwrap()
    }
}

impl Folder for MemoryFolder {
    fn names(&self) -> Vec<String> {
        self.files().keys().cloned().collect()
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files().get(name).cloned().map(String::into_bytes))
    }

    fn write(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.files().insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    fn remove(&mut self, name: &str) -> io::Result<()> {
        self.files().remove(name);
        Ok(())
    }

    fn rename(&mut self, name: &str, new_name: &str) -> io::Result<()> {
        let text = self.files().remove(name).ok_or(io::ErrorKind::NotFound)?;
        self.write(new_name, &text)
    }

    fn now(&self) -> u64 {
        CLOCK.fetch_add(1000, Ordering::Relaxed)
    }

    fn lock(&mut self) -> io::Result<Lock> {
        Ok(Lock::default())
    }

    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// One device's page.
pub(crate) struct Page {
    pub(crate) folder: MemoryFolder,
    session: Session,
}

impl Page {
    /// Opens the page of a new player.
    pub(crate) fn new() -> Page {
        Page::open(MemoryFolder::default())
    }

    /// Opens the page on the progress in `folder`.
    pub(crate) fn open(folder: MemoryFolder) -> Page {
        // The clock's readings are far enough apart for the ids of one session's games.
        let first_id = folder.now() << 8;
        let progress = Arc::new(Progress::new(Some(Box::new(folder.clone())), first_id));
        let mut session = Session::new(Engine::new(Settings::default(), NoFiles), progress, None);
        session.keep_workspace();
        Page { folder, session }
    }

    /// Starts a new session, as a reload, a Stop or a move in another tab does on the static site.
    pub(crate) fn reload(&mut self) -> &mut Page {
        *self = Page::open(self.folder.clone());
        self
    }

    /// Sends a request, which is a POST if it has a body. Returns the response's JSON, or an error's text.
    pub(crate) fn request(&mut self, path: &str, query: &str, body: Option<&[u8]>) -> Result<Value, String> {
        let request = Request { is_post: body.is_some(), path, query, body: body.unwrap_or_default() };
        let response = self.session.answer(&request);
        match response.status {
            200 => Ok(serde_json::from_slice(&response.body).unwrap()),
            _ => Err(String::from_utf8(response.body).unwrap()),
        }
    }

    pub(crate) fn get(&mut self, path: &str) -> Value {
        self.request(path, "", None).unwrap()
    }

    /// Posts `body` from a tab that is up to date.
    pub(crate) fn try_post(&mut self, path: &str, body: &[u8]) -> Result<Value, String> {
        self.request(path, &format!("revision={}&name=file", self.session.revision), Some(body))
    }

    pub(crate) fn post(&mut self, path: &str, body: &str) -> Value {
        self.try_post(path, body.as_bytes()).unwrap()
    }

    /// Makes each gesture in turn, asserts that none is refused, and returns the last reply.
    #[track_caller]
    pub(crate) fn play(&mut self, gestures: &[&str]) -> Value {
        let mut reply = Value::Null;
        for gesture in gestures {
            reply = self.post("gesture", gesture);
            assert_eq!(reply["advice"]["refusal"], Value::Null, "{gesture}: {}", reply["advice"]);
        }
        reply
    }

    /// Types statements, and returns the lines that they print.
    pub(crate) fn output_of(&mut self, statements: &str) -> String {
        let reply = self.post("run", statements);
        let lines = reply["state"]["entries"][0]["lines"].as_array().unwrap();
        lines.iter().map(|line| line["text"].as_str().unwrap()).collect::<Vec<_>>().join("\n")
    }

    /// Resumes or removes a saved game from a tab of any revision, and returns the reply.
    pub(crate) fn change_game(&mut self, action: &str, id: &Value) -> Value {
        self.request("record", "", Some(json!({ action: id }).to_string().as_bytes())).unwrap()
    }

    /// Returns the title and the detail of each saved game that is listed.
    pub(crate) fn saved_games(&mut self) -> Vec<String> {
        let record = self.get("record");
        let describe = |game: &Value| {
            format!("{}: {}", game["title"].as_str().unwrap(), game["detail"].as_str().unwrap())
        };
        record["left"].as_array().unwrap().iter().map(describe).collect()
    }

    /// Returns the deals that were played, won and won with help, and the longest streak.
    pub(crate) fn totals(&mut self) -> [u64; 4] {
        let record = self.get("record");
        let standings = record["standings"].as_array().unwrap();
        ["played", "won", "wonWithHelp", "longestStreak"]
            .map(|name| standings.iter().map(|one| one[name].as_u64().unwrap()).sum())
    }

    /// Returns the part after `#` of a link to the current game as it stands.
    pub(crate) fn link(&mut self) -> String {
        self.get("links")[1].as_str().unwrap().to_owned()
    }

    pub(crate) fn export(&mut self) -> String {
        self.get("export").as_str().unwrap().to_owned()
    }

    /// Imports a file, and returns the message.
    pub(crate) fn import(&mut self, export: &str) -> String {
        self.post("import", export)["advice"]["text"].as_str().unwrap().to_owned()
    }
}
