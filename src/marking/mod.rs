//! Marks students' programs: puts questions to each, judges the answers, and cuts each failed task
//! down to a smallest example.

mod answer;
mod examiner;
mod feedback;
mod paper;
mod program;
mod question;
mod results;
mod shrink;
mod submission;

pub(crate) use feedback::feedback_pages;
pub(crate) use paper::Paper;
pub(crate) use program::{CommandLine, stop_strays};
pub(crate) use question::Task;
pub(crate) use results::{csv, json, table};
pub(crate) use submission::{Marker, Marks};

pub(crate) const JAVA_DRIVER: &str = include_str!("drivers/Driver.java");
pub(crate) const JAVA_ACCORDION_DRIVER: &str = include_str!("drivers/AccordionDriver.java");
pub(crate) const PYTHON_DRIVER: &str = include_str!("drivers/driver.py");
