//! A command that builds or runs a submission.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

const SUBMISSION: &str = "{}";
/// What keeps names apart in a line of shell.
const IN_SHELL: [char; 8] = [' ', '\t', '\n', ';', '&', '|', '(', ')'];

/// Its words, in which `{}` stands for a submission.
#[derive(Clone, Debug)]
pub(crate) struct CommandLine {
    words: Vec<String>,
    /// The teacher's files that it names.
    files: Vec<PathBuf>,
}

impl CommandLine {
    pub(in crate::mark) fn new<Word: Into<String>>(words: impl IntoIterator<Item = Word>) -> CommandLine {
        CommandLine { words: words.into_iter().map(Into::into).collect(), files: Vec::new() }
    }

    /// `None` if it is empty, or a quote is left open. The teacher's files get their whole paths,
    /// as the command will run in another folder.
    pub(in crate::mark) fn parse(text: &str) -> Option<CommandLine> {
        // On Windows a backslash is part of a path.
        let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
        let words = shlex::split(&text.replace("./{}", SUBMISSION)).filter(|words| !words.is_empty())?;
        let mut command = CommandLine { words: Vec::new(), files: Vec::new() };
        for (place, word) in words.iter().enumerate() {
            let word = match place {
                0 if !word.contains('/') => word.clone(),
                _ if words[..place]
                    .last()
                    .is_some_and(|option| option.starts_with('-') && option.ends_with('c'))
                    && words[0].ends_with("sh") =>
                {
                    command.anchor_shell(word)
                }
                _ => command.anchor(word),
            };
            command.words.push(word);
        }
        Some(command)
    }

    /// `Driver.java`, `lib/cards.jar:{}/out`, `--config=my.ini`
    fn anchor(&mut self, word: &str) -> String {
        let between = [':', '='];
        let parts: Vec<&str> =
            if Path::new(word).exists() { vec![word] } else { word.split_inclusive(between).collect() };
        let mut whole = |part: &str| {
            let name = part.trim_end_matches(between).trim_end_matches('*');
            let path =
                std::path::absolute(name).ok().filter(|path| path.exists() && !name.contains(SUBMISSION))?;
            self.files.push(path.clone());
            Some(format!("{}{}", path.to_str()?, &part[name.len()..]))
        };
        parts.into_iter().map(|part| whole(part).unwrap_or_else(|| part.to_owned())).collect()
    }

    /// After a `cd`, a relative name is no longer the teacher's.
    fn anchor_shell(&mut self, line: &str) -> String {
        let (mut anchored, mut has_moved) = (String::new(), false);
        for piece in line.split_inclusive(IN_SHELL) {
            let (name, gap) = piece.split_at(piece.trim_end_matches(IN_SHELL).len());
            has_moved |= name == "cd";
            let is_kept = name == "." || has_moved && !name.starts_with('/');
            match if is_kept { name.to_owned() } else { self.anchor(name) } {
                whole if whole != name => anchored += &shlex::try_quote(&whole).unwrap_or_default(),
                _ => anchored += name,
            }
            anchored += gap;
        }
        anchored
    }

    pub(in crate::mark) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Its program, and any that a shell may start for it.
    pub(in crate::mark) fn names(&self) -> impl Iterator<Item = &str> {
        let (program, arguments) = self.words.split_at(1);
        let pieces =
            arguments.iter().flat_map(|word| word.split(IN_SHELL)).filter(|piece| !piece.contains('/'));
        program.iter().map(String::as_str).chain(pieces)
    }

    pub(in crate::mark) fn takes_submission(&self) -> bool {
        self.words.iter().any(|word| word.contains(SUBMISSION))
    }

    /// Its program, if that is not there. One that a build may make is not looked for.
    pub(in crate::mark) fn missing_program(&self, is_built: bool) -> Option<&str> {
        let may_be_made = |program: &str| {
            program.contains(SUBMISSION) || is_built && program.contains('/') && !program.starts_with('/')
        };
        self.words
            .first()
            .map(String::as_str)
            .filter(|program| !may_be_made(program) && find_program(program).is_none())
    }

    pub(in crate::mark) fn words_for(&self, submission: &Path) -> Vec<OsString> {
        let filled = |word: &String| {
            word.split(SUBMISSION).map(OsString::from).collect::<Vec<_>>().join(submission.as_os_str())
        };
        self.words.iter().map(filled).collect()
    }
}

/// Where a shell would find it.
pub(in crate::mark) fn find_program(name: &str) -> Option<PathBuf> {
    which::which(name).ok()
}
