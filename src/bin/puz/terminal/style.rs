//! How text is shown on one stream: its colours, its characters and its width.
//!
//! Text from a script or a file may hold control characters, which a terminal would obey. It must go through
//! `Style::escape` or [`Style::paint`] before it is printed.

use std::borrow::Cow;
use std::env;
use std::ffi::OsString;

use clap::ColorChoice;
use colored::{Color, Colorize};
use puz::accordion::Card;
use puz::picture::{DrawOptions, Ink, Picture};
use puz::text::{escape_chars, is_unsafe_char};
use textwrap::WordSplitter;

/// Which characters may be printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Charset {
    Ascii,
    /// Unicode, unless the locale is set and is not UTF-8.
    FromLocale,
}

impl Charset {
    /// Returns the choice that the `--ascii` flag makes.
    pub(crate) fn from_flag(ascii: bool) -> Charset {
        if ascii { Charset::Ascii } else { Charset::FromLocale }
    }
}

/// The abilities and the width of one output stream.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) has_colour: bool,
    /// Whether only ASCII may be printed.
    pub(crate) ascii: bool,
    /// The width in columns, which pictures must fit and at which lines wrap.
    pub(crate) width: usize,
    /// Whether long lines are broken between words, as a terminal would break them anywhere.
    pub(crate) wraps: bool,
    /// Whether cards are spelled as on their faces, with `A` and `10`, as a person who is playing knows them.
    pub(crate) shows_faces: bool,
}

/// Returns the value of an environment variable, unless it is unset or empty.
fn env_value(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

/// Returns whether `TERM` says that the terminal understands no escape sequences.
pub(crate) fn is_dumb_terminal() -> bool {
    env_value("TERM").is_some_and(|term| term == "dumb")
}

impl Style {
    /// A style for text that is not bound for a terminal: Unicode, with no colour and no wrapping.
    pub(crate) const PLAIN: Style =
        Style { has_colour: false, ascii: false, width: 80, wraps: false, shows_faces: false };

    /// Works out a stream's style from the options and the environment. `columns` is the stream's width if it
    /// is a terminal.
    pub(crate) fn detect(
        colour: ColorChoice,
        charset: Charset,
        is_terminal: bool,
        columns: Option<u16>,
    ) -> Style {
        let has_colour = match colour {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto if env_value("NO_COLOR").is_some() => false,
            ColorChoice::Auto if env_value("CLICOLOR_FORCE").is_some_and(|force| force != "0") => true,
            ColorChoice::Auto if env_value("CLICOLOR").is_some_and(|colour| colour == "0") => false,
            ColorChoice::Auto => is_terminal && !is_dumb_terminal(),
        };

        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(env_value);
        let is_utf8 =
            |locale: OsString| locale.to_string_lossy().to_lowercase().replace('-', "").contains("utf8");
        let columns =
            columns.or_else(|| env_value("COLUMNS")?.to_str()?.parse().ok()).filter(|&columns| columns > 0);

        Style {
            has_colour,
            ascii: charset == Charset::Ascii || !locale.is_none_or(is_utf8),
            width: columns.map_or(DrawOptions::default().width, usize::from),
            wraps: is_terminal,
            shows_faces: false,
        }
    }

    /// Returns a function that spells a card in this style.
    pub(crate) fn card_formatter(self) -> impl Fn(Card) -> String {
        move |card| self.draw_options().card_name(card)
    }

    /// Returns this style without colour or wrapping.
    pub(crate) fn plain(self) -> Style {
        Style { has_colour: false, wraps: false, ..self }
    }

    /// Breaks an escaped line into several if it is too long, and indents the later ones by up to `indent`.
    pub(crate) fn wrap<'t>(self, line: &'t str, indent: usize) -> Cow<'t, str> {
        if !self.wraps || line.len() <= self.width {
            return line.into();
        }
        let indent = " ".repeat(indent.min(self.width / 4));
        let options =
            textwrap::Options::new(self.width).word_splitter(WordSplitter::NoHyphenation).break_words(false);
        textwrap::fill(line, options.subsequent_indent(&indent)).into()
    }

    /// Returns the options for drawing a picture in this style.
    pub(crate) fn draw_options(self) -> DrawOptions {
        DrawOptions { width: self.width, ascii: self.ascii, shows_faces: self.shows_faces }
    }

    /// Returns whether a character is unsafe to print, or is beyond what the stream can show.
    pub(crate) fn must_escape(self, c: char) -> bool {
        is_unsafe_char(c) || (self.ascii && !c.is_ascii())
    }

    /// Makes one line of untrusted text safe to print, by spelling out characters as in `\u{1b}`.
    pub(crate) fn escape(self, text: &str) -> Cow<'_, str> {
        escape_chars(text, |c| self.must_escape(c))
    }

    /// Escapes one line of untrusted text, and colours it.
    pub(crate) fn paint(self, text: &str, ink: Ink) -> String {
        self.paint_escaped(&self.escape(text), ink)
    }

    /// Colours text that has already been escaped.
    pub(crate) fn paint_escaped(self, text: &str, ink: Ink) -> String {
        if !self.has_colour || text.is_empty() {
            return text.to_owned();
        }

        // An ink with a background of its own reads the same on dark and light terminals.
        let on = |foreground: u8, background: u8| {
            text.color(Color::AnsiColor(foreground)).on_color(Color::AnsiColor(background))
        };
        let coloured = match ink {
            Ink::Plain => text.normal(),
            Ink::Faint => text.dimmed(),
            Ink::Strong => text.bold(),
            Ink::Good => text.green().bold(),
            Ink::Bad => text.red().bold(),
            Ink::Warning => text.yellow().bold(),
            Ink::Accent => text.cyan().bold(),
            Ink::Card { is_red, just_moved } => {
                on(if is_red { 160 } else { 16 }, if just_moved { 229 } else { 255 }).bold()
            }
            Ink::Water => on(117, 25),
            Ink::OnWater => on(231, 25).bold(),
            Ink::Sand => on(94, 223),
            Ink::RedLand => on(124, 210).bold(),
            Ink::GreenLand => on(22, 114).bold(),
            Ink::Alarm => on(16, 226).bold(),
        };
        coloured.to_string()
    }

    /// Renders a picture as text, with a line end after each line.
    pub(crate) fn render_picture(self, picture: &Picture) -> String {
        let line = |runs: Vec<(String, Ink)>| {
            let line: String = runs.iter().map(|(text, ink)| self.paint(text, *ink)).collect();
            format!("{}\n", line.trim_end())
        };
        picture.lines().map(line).collect()
    }
}
