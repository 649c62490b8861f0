//! Measures many deals: on every core, into a file that can always be resumed, and summed up.

mod cells;
mod error;
mod file;
mod layout;
mod merge;
mod plan;
mod reader;
mod run;
mod summary;

pub(crate) use error::SurveyError;
pub(crate) use merge::{Merged, merge};
pub(crate) use plan::Plan;
pub(crate) use run::{Destination, Survey};
pub(crate) use summary::{Summary, wilson};
