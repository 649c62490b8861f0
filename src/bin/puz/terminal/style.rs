//! How text is shown on one stream: its colours, its characters and its width.

use std::borrow::Cow;
use std::env;

use clap::ColorChoice;
use colored::{Color, Colorize};
use puz::accordion::Card;
use puz::picture::{DrawOptions, Ink, Picture};
use puz::text::{is_unsafe, spelled_out};
use textwrap::WordSplitter;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) has_colour: bool,
    pub(crate) ascii: bool,
    pub(crate) width: usize,
    /// Whether long lines are broken between words, as a terminal would break them anywhere.
    pub(crate) wraps: bool,
    /// Whether a person is playing, who knows cards by their faces.
    pub(crate) shows_faces: bool,
}

fn setting(name: &str) -> Option<std::ffi::OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

pub(crate) fn is_dumb_terminal() -> bool {
    setting("TERM").is_some_and(|term| term == "dumb")
}

impl Style {
    pub(crate) const UNLIMITED: Style =
        Style { has_colour: false, ascii: false, width: 80, wraps: false, shows_faces: false };

    /// `columns` is the stream's width if it is a terminal.
    pub(crate) fn detect(colour: ColorChoice, ascii: bool, is_terminal: bool, columns: Option<u16>) -> Style {
        let has_colour = match colour {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto if setting("NO_COLOR").is_some() => false,
            ColorChoice::Auto if setting("CLICOLOR_FORCE").is_some_and(|force| force != "0") => true,
            ColorChoice::Auto if setting("CLICOLOR").is_some_and(|colour| colour == "0") => false,
            ColorChoice::Auto => is_terminal && !is_dumb_terminal(),
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting);
        let is_utf8 = |locale: std::ffi::OsString| {
            locale.to_string_lossy().to_lowercase().replace('-', "").contains("utf8")
        };
        let columns =
            columns.or_else(|| setting("COLUMNS")?.to_str()?.parse().ok()).filter(|&columns| columns > 0);
        Style {
            has_colour,
            ascii: ascii || !locale.is_none_or(is_utf8),
            width: columns.map_or(DrawOptions::default().width, usize::from),
            wraps: is_terminal,
            shows_faces: false,
        }
    }

    pub(crate) fn card(self) -> impl Fn(Card) -> String {
        move |card| self.look().card(card)
    }

    pub(crate) fn plain(self) -> Style {
        Style { has_colour: false, wraps: false, ..self }
    }

    /// One line that is safe to show, as several if it is too long. The later ones are indented.
    pub(crate) fn wrap<'t>(self, line: &'t str, indent: usize) -> Cow<'t, str> {
        if !self.wraps || line.len() <= self.width {
            return line.into();
        }
        let indent = " ".repeat(indent.min(self.width / 4));
        let options =
            textwrap::Options::new(self.width).word_splitter(WordSplitter::NoHyphenation).break_words(false);
        textwrap::fill(line, options.subsequent_indent(&indent)).into()
    }

    pub(crate) fn look(self) -> DrawOptions {
        DrawOptions { width: self.width, ascii: self.ascii, shows_faces: self.shows_faces }
    }

    pub(crate) fn must_escape(self, c: char) -> bool {
        is_unsafe(c) || (self.ascii && !c.is_ascii())
    }

    /// One line of anybody's text, with what must not be shown raw spelled out, as in `\u{1b}`.
    pub(crate) fn clean(self, text: &str) -> Cow<'_, str> {
        spelled_out(text, |c| self.must_escape(c))
    }

    /// One line of anybody's text, in an ink.
    pub(crate) fn paint(self, text: &str, ink: Ink) -> String {
        self.tint(&self.clean(text), ink)
    }

    /// Colours text that is already safe to show.
    pub(crate) fn tint(self, text: &str, ink: Ink) -> String {
        if !self.has_colour || text.is_empty() {
            return text.to_owned();
        }
        // Whatever has a ground of its own reads the same on dark and light terminals.
        let on = |ink: u8, ground: u8| text.color(Color::AnsiColor(ink)).on_color(Color::AnsiColor(ground));
        let tinted = match ink {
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
        tinted.to_string()
    }

    /// Each line ends in a line end.
    pub(crate) fn picture(self, picture: &Picture) -> String {
        let line = |stretches: Vec<(String, Ink)>| {
            let line: String = stretches.iter().map(|(text, ink)| self.paint(text, *ink)).collect();
            format!("{}\n", line.trim_end())
        };
        picture.lines().map(line).collect()
    }
}
