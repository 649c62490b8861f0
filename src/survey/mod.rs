//! Measures many deals: on every core, into a file that can always be resumed, and summed up.

mod cells;
mod chart;
mod deals;
mod error;
mod file;
mod layout;
mod merge;
mod plan;
mod reader;
mod report;
mod run;
mod source;
mod statistics;
mod summary;
mod trial;

pub(crate) use chart::chart;
pub(crate) use deals::Deals;
pub(crate) use error::SurveyError;
pub(crate) use merge::{Merged, merge};
pub(crate) use plan::Plan;
pub(crate) use run::{Destination, Survey};
pub(crate) use summary::Summary;
